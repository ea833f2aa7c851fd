import pytest

from balcao.knowledge_base.faq.html import html_to_text

SITE = "https://example.org"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<p>\u200b<span>U</span>ma&#160;nota&#58;<br></p><p></p><p>fim</p>", "Uma nota:\n\nfim"),
        ("<ul><li>um</li><li>dois</li></ul><ol><li>três</li></ol>", "* um\n* dois\n1. três"),
        ('<a href="/a b (1).pdf">Guia </a>aqui', f"Guia ({SITE}/a%20b%20%281%29.pdf) aqui"),
        (f'<a href="https&#58;//example.org/">{SITE}</a>', SITE),
        ('<a href="mailto:a@example.org">a@example.org</a>', "a@example.org"),
        ('<a href="file:///C:/x">Conta</a> <a href="#topo">topo</a>', "Conta topo"),
        ('Veja<img src="/q.png">', f"Veja\nImagem: {SITE}/q.png"),
        (
            '<iframe src="https://www.youtube.com/embed/a-1?si=x"></iframe>',
            "Vídeo: https://www.youtube.com/watch?v=a-1",
        ),
        ("R$ 100<sup>2</sup>", "R$ 100 (2)"),
        (
            "<table><tr><th>A</th><th>B</th></tr><tr><td><p>1</p><p>2</p></td><td>3</td></tr></table>",
            "A | B\n1 2 | 3",
        ),
        ("a<script>alert(1)</script>", "a"),
    ],
)
def test_html_reads_as_text(html, text):
    assert html_to_text(html, f"{SITE}/faq/p") == text

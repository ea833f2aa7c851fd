"""The bodies behind the built-in FAQs, to which the bot refers what it cannot answer."""

from dataclasses import replace

from balcao.knowledge_base.entries import Source

BACEN = Source("BACEN", "Banco Central do Brasil", "https://www.bcb.gov.br/meubc/faqs", "Brasil")
_COMPANIES = Source("Espaço Empresa", "Espaço Empresa", "https://www.gov.pt", "Portugal")
KNOWN_SOURCES = {
    source.name: source
    for source in (
        _COMPANIES,
        Source("Apoios Sociais", "Segurança Social", "https://www.seg-social.pt", "Portugal"),
        Source(
            "RJACSR",
            "Direção-Geral das Atividades Económicas",
            "https://www.dgae.gov.pt",
            "Portugal",
        ),
        Source(
            "Alojamento Local",
            "Turismo de Portugal",
            "https://business.turismodeportugal.pt",
            "Portugal",
        ),
        BACEN,
        replace(_COMPANIES, name="Empresas (exemplo)"),
        replace(BACEN, name="Pix e bancos (exemplo)"),
    )
}

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.bot.channels.telegram.updates import Received, read_update
from tests.support.telegram_updates import edit, message

BOT = {"id": 5, "is_bot": True}


def read(update, update_id=1):
    return read_update({"update_id": update_id} | update, "BalcaoBot")


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("/ajuda@BalcaoBot", "/ajuda"),
        ("/ajuda@balcaobot", "/ajuda"),
        ("@BalcaoBot, quero jantar", "quero jantar"),
        ("@BalcaoBot", "/start"),
        ("escreva a ana@BalcaoBot.pt", "escreva a ana@BalcaoBot.pt"),
        ("/start folheto", "/start"),
        ("o cartão é 4111 1111 1111 1111\x00", "o cartão é [cartão]"),
    ],
)
def test_text(written, text):
    assert read(message(1, written, chat=-9)).text == text


def test_a_caption_is_text():
    received = read(message(1, caption="é este hotel?", photo=[]))
    assert (received.kind, received.text) == ("text", "é este hotel?")


@pytest.mark.parametrize(
    "update",
    [
        message(1, "/ajuda@OutroBot", chat=-9),
        message(1, "olá", chat=-9, **{"from": BOT}),
        message(1, chat=-9, new_chat_members=[BOT]),
        {"edited_message": message(1, location={"latitude": 1, "longitude": 2})["message"]},
        {"my_chat_member": {}},
        {"message": {"text": "sem conversa"}},
        message(2**70, "olá"),
    ],
)
def test_what_is_not_for_the_bot_is_skipped(update):
    assert read(update) is None


def test_only_a_topic_is_kept_as_the_thread():
    assert read(message(1, "olá", -9, message_thread_id=7)).address.thread_id is None
    in_topic = message(1, "olá", -9, message_thread_id=7, is_topic_message=True)
    assert read(in_topic).address.thread_id == 7


def test_only_a_repeat_has_the_same_digest():
    first = message(1, "sim")
    others = [read(message(1, "sim")), read(edit(first, "sim")), read(message(2, "sim"))]
    assert read(first) == read(first)
    assert len({update.digest for update in [read(first), *others]}) == 4


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("id"), inner),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(["text", "from", "chat", "date", "caption", "message_id", "sticker"]), JSON)
def test_any_value_in_any_field_is_read_or_skipped(field, value):
    update = {"message": message(1, "olá")["message"] | {field: value}}
    assert isinstance(read(update), Received | None)

"""Updates as the Bot API writes them, without the `update_id` that the server gives."""

import itertools

_ids = itertools.count(1)


def _user(user):
    return {"id": user, "is_bot": False, "first_name": "Ana", "username": f"ana{user}"}


def _bare_message(chat):
    kind = "private" if chat > 0 else "supergroup"
    return {"message_id": next(_ids), "date": 1791795600, "chat": {"id": chat, "type": kind}}


def message(user, text=None, chat=None, **fields):
    content = {"text": text} if text is not None else {}
    return {"message": _bare_message(chat or user) | {"from": _user(user)} | content | fields}


def edit(original, text):
    before = original["message"]
    return {"edited_message": before | {"text": text, "edit_date": before["date"] + 5}}


def press(user, data, chat=None):
    query = {"id": str(next(_ids)), "from": _user(user), "chat_instance": "1", "data": data}
    return {"callback_query": query | {"message": _bare_message(chat or user)}}

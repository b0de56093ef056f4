"""The page's words in each language, and what this site offers."""

from contextlib import suppress

from aiohttp import web

from railtracks_bot.locales import all_codes, language_for, name_of, page_messages
from railtracks_bot.play.games.topics import TOPICS, needed_help_with
from railtracks_bot.play.installation import Play
from railtracks_engine.generator import SIZE_RANGES
from railtracks_engine.lessons import LESSONS

from .requests import language_of
from .sessions import SignInError, pass_in, read_pass

_TOPICS = needed_help_with(dict.fromkeys(TOPICS, 1))
"""All of them, with the basics last."""


async def words(play: Play, guests: bool, request: web.Request) -> web.Response:
    """In the language that a player chose, or else has in Discord, or else in their browser."""
    chosen = tag = None
    with suppress(SignInError):
        session = read_pass(play, pass_in(request))
        chosen = (await play.players.settings(session.user_id)).language
        tag = chosen or session.language
    language = language_for(tag) if tag else language_of(request)
    site = {
        "guests": guests,
        "languages": {code: name_of(code) for code in all_codes()},
        "playersLanguage": chosen,
        "practiceSizes": {level.value: list(sizes) for level, sizes in SIZE_RANGES.items()},
    }
    answer = web.json_response(
        {
            "language": language.code.replace("_", "-"),
            "messages": page_messages(language),
            "lessons": [{"key": each.key, "title": language.say(each.label)} for each in LESSONS],
            "topics": {each.value: language.say(each.label) for each in _TOPICS},
            "site": site,
        }
    )
    answer.enable_compression()
    return answer

"""A review and its walkthrough, as the page gets them."""

import asyncio

from railtracks_bot.play.games.interface import Json
from railtracks_bot.play.reviews import Walkthrough
from railtracks_engine.hints import Technique
from railtracks_engine.messages import Language
from railtracks_engine.reviews import Page, Review

from .marks import join_names, marks_on
from .tracks_view import written_facts, written_remark


def written_review(review: Review, language: Language) -> Json:
    def page(shown: Page) -> Json:
        return {"marks": marks_on(shown.board), "hint": written_remark(shown.remark, language)}

    cards = [
        {
            "kind": card.kind.value,
            "label": language.say(card.kind.label),
            "frame": card.moment,
            "summary": page(card.summary),
            "why": list(map(page, card.why)),
        }
        for card in review.cards
    ]
    replay = [
        {
            "seconds": frame.seconds,
            "added": marks_on(frame.added),
            "removed": marks_on(frame.removed),
            "hinted": frame.hinted,
            "inPencil": frame.in_pencil,
        }
        for frame in review.replay
    ]
    note = language.say(review.note)
    return {"cards": cards, "note": note, "practise": review.practise, "replay": replay}


async def written_walkthrough(walkthrough: Walkthrough, language: Language) -> Json:
    """Each stage makes one join, on the board that the stages before it have made."""
    stages = []
    for at, (_, known, hint) in enumerate(walkthrough.stages):
        stages.append(
            {
                "join": join_names([hint.join] if hint.join else []),
                "name": language.say(hint.pattern or hint.technique or Technique.REVEAL),
                "key": at in walkthrough.keys,
                "known": written_facts(known),
                "parts": [written_remark(part, language) for part in hint.steps],
            }
        )
        await asyncio.sleep(0)  # A large grid has over a hundred, which would hold up others.
    return {"stages": stages}

"""The GM's desk in BASS: requests, secrets, play-by-post, homebrew, moving a campaign and erasure."""

import pytest

from tests.game.bass.bout import SYSTEM, faces
from tests.game.test_your_data import download, erase

HOUR = 3_600
IN_ORDER = faces("90 70 10")  # Mira, Tam, the Wall


@pytest.fixture
async def halls(empty):
    """Ann's Mira and Bob's Tam, and a monster that neither side can fell in a hurry."""
    await empty.gm("campaign start", name="Deep Halls", system="bass")
    await empty.ann("character create", name="Mira", archetype="Pyromancer")
    await empty.bob("character create", name="Tam", archetype="Falkner")
    await empty.gm("gm set", who="party", what="abl 3, hp 500, alchemy 60, swords 60, spot 30")
    await empty.gm("monster create", name="Wall", stats="STR 1, ABL 1, HP 500")
    return empty


async def wait(table, seconds=2):
    await table.server.env.advance_time(seconds)


async def without_her_catalyst(table):
    [catalyst] = [each for each in (await table.being("Mira")).items if each.catalyst]
    await table.ann("item drop", what=catalyst.name)


async def mira_is_asked(table):
    await table.ann("orders", what="ask")
    await table.gm("combat start", foes="wall", dice=faces("70 50 90"))
    question = await table.gm("act", who="Wall", what="attack", target="Mira")
    assert "how do you meet" in question
    return question


async def test_a_request_fills_in_and_says_how_to_give_a_difficulty(halls):
    assert "spot vs 40" in await halls.gm.refused("gm ask", what="spot 40")
    card = await halls.gm("gm ask", what="spot vs 70")
    await halls.ann.tap(card, "Roll", dice=faces("41"))
    await halls.gm.tap(card, "Roll for the rest", dice=faces("40"))
    assert "✅ Mira 41 + 30 Spot = 71" in card and "❌ Tam 40 + 30 Spot = 70" in card


@pytest.mark.parametrize("secret", ["gm", "blind"])
async def test_a_secret_check_stays_secret_through_the_question_about_an_untrained_skill(halls, secret):
    question = await halls.ann("check", what="knots # the noose", secret=secret)
    answer = await halls.ann.tap(question, "General task", dice=faces("17"))
    assert ("Mira passes" in answer) == (secret == "gm")
    assert not any("Knots" in seen for seen in halls.public())
    assert "Mira passes: Knots · the noose" in await halls.gm("gm reveal")


async def test_a_deadline_meets_a_blow_after_a_restart_and_then_the_fight_pauses(halls):
    await halls.gm("campaign settings", deadline="4h")
    question = await mira_is_asked(halls)
    await wait(halls, 3 * HOUR + 5)
    assert "Waiting for Mira" in halls.public()[-1]
    await halls.server.restart()
    await wait(halls, HOUR)
    [met] = [seen for seen in halls.public() if "The deadline passed" in seen]
    assert "Wall at Mira" in met and "turn of Mira" in met and "Mira at Wall" not in met
    assert "out of date" in await halls.ann.tap_refused(question, "Dodge")
    await wait(halls, 5 * HOUR)
    assert "Paused" in halls.tracker and "turn of Mira" in halls.tracker


async def test_auto_waits_for_an_answer_until_its_player_goes_away(halls):
    await halls.gm("campaign settings", auto=True)
    await mira_is_asked(halls)
    await wait(halls)
    assert "how do you meet" in halls.tracker
    await halls.ann("orders", what="away")
    await wait(halls)
    assert "turn of Tam" in halls.tracker and any("Mira at Wall" in seen for seen in halls.public())


async def test_auto_plays_the_monsters_when_the_gm_has_acted_for_the_last_player(halls):
    await halls.gm("campaign settings", auto=True)
    await halls.gm("combat start", foes="wall", dice=IN_ORDER)
    await halls.ann("act", what="pass")
    await halls.gm("act", what="pass", who="Tam")
    await wait(halls)
    assert "Round 2" in halls.tracker and "turn of Mira" in halls.tracker


async def test_nobody_pings_or_waits_for_someone_away_or_their_pet(halls):
    await halls.gm("gm award", who="Mira", what="pet Dog")
    await halls.ann("orders", what="away, cast Fire Bolt")
    start = await halls.gm("combat start", foes="wall", dice=faces("90 50 70 10"))
    assert not start.message.content and "Mira is away" in start
    played = await halls.gm("combat resolve")
    assert (
        "Mira casts Fire Bolt" in played and "Dog at Wall" in played and played.message.content == f"<@{halls.bob.id}>"
    )


async def test_a_campaign_moves_with_a_blow_unanswered_and_homebrew_queued(halls):
    gm = halls.gm
    await gm("pack import", file=("starter.toml", SYSTEM.content.starter))
    await gm("gm award", who="Tam", what="Low Sweep")
    await halls.ann("cast", spell="Flaming Palm")
    await mira_is_asked(halls)
    assert await halls.bob.suggestions("act", "what", "low") == ["Low Sweep · 2 FC · no roll"]
    await halls.bob("act", what="low sweep")
    first = await download(await gm("campaign export"))

    other = halls.server.env.create_guild("Elsewhere")
    halls.channel = other.create_text_channel("game")
    gm.actor, halls.ann.actor = other.add_member(gm.user), other.add_member(halls.ann.user)
    await gm("campaign import", file=("a.json", first))
    assert await download(await gm("campaign export")) == first
    tracker = await gm("combat status")
    assert "Flaming Palm" in tracker
    assert "Wall at Mira" in await halls.ann.tap(tracker, "Dodge")
    assert "Tam uses Low Sweep" in await halls.ann("act", what="pass")


@pytest.mark.parametrize("moment", ["her turn", "asked", "her blow waits"])
async def test_the_fight_goes_on_after_an_erasure_in_the_middle_of_a_turn(halls, moment):
    await halls.gm("gm award", who="Mira", what="pet Dog")
    await halls.ann("orders", what="ask")
    await halls.bob("orders", what="ask")
    await halls.gm("combat start", foes="wall", dice=faces("90 50 5 70"))
    await halls.gm("act", who="Wall", what="attack", target="Mira")
    if moment == "asked":
        assert "how do you meet" in await halls.ann("act", what="pass")
    elif moment == "her blow waits":
        assert "how do you meet" in await halls.ann("act", what="attack", target="Tam")
    await erase(halls.ann)
    assert b"Mira" not in await download(await halls.gm("campaign export"))
    await halls.gm("combat resolve")
    await halls.gm("combat resolve")
    tracker = await halls.gm("combat status")
    assert "Tam" in tracker and "Dog" not in tracker
    assert any("Wall at Tam" in seen or "meet Wall's" in seen for seen in halls.public())


async def test_a_technique_from_the_menu_shows_its_price_and_asks_for_its_target(halls):
    await halls.gm("combat start", foes="2 walls", who="Tam", surprise="foes")
    powers = await halls.bob.tap(halls.tracker, "Powers")
    picker = await halls.bob.pick(powers, "Pick one", "Kingfisher's Dive · 2 FC · no roll")
    assert "Tam at Wall 2, Kingfisher's Dive" in await halls.bob.pick(picker, "Pick the target", "Wall 2")


async def test_a_mortal_wound_that_was_never_settled_comes_up_again(halls):
    await halls.gm("combat start", foes="wall")
    await halls.gm("gm set", who="Mira", what="head severed")
    ended = await halls.gm("combat end")
    assert "Mira is still dying" in await halls.gm("gm rest", what="long")
    assert "Mira dies" in await halls.gm.tap(ended, "Mira dies")


async def test_a_three_day_fight_with_an_absent_player_and_two_restarts(halls):
    await halls.gm("campaign settings", deadline="24h")
    await halls.gm("combat start", foes="wall", dice=IN_ORDER)
    for day in (1, 2, 3):
        await halls.ann.tap(halls.tracker, "Attack")
        await wait(halls, 19 * HOUR)
        assert sum("Waiting for Tam" in seen for seen in halls.public()) == day
        if day < 3:
            await halls.server.restart()
        await wait(halls, 6 * HOUR)
        assert f"Round {day + 1}" in halls.tracker and "turn of Mira" in halls.tracker
    late = [seen for seen in halls.public() if "The deadline passed" in seen]
    assert len(late) == 3 and all("Tam at Wall" in seen and "Wall at" in seen for seen in late)


async def test_a_follow_up_is_no_standing_order(halls):
    await halls.gm("gm award", who="Mira", what="Pommel Strike")
    offered = await halls.ann.suggestions("orders", "what")
    assert "cast Fire Bolt" in offered and "Pommel Strike" not in offered
    assert "follow-up" in await halls.ann.refused("orders", what="pommel strike")


async def test_a_secret_spell_is_for_its_caster_and_the_gms_until_it_is_revealed(halls):
    await halls.gm("gm set", who="Mira", what="spi 3, mp 6, alchemy 35")
    await without_her_catalyst(halls)
    cast = await halls.ann("cast", spell="Fire Bolt", target="the rope", secret="gm", dice=faces("36"))
    assert cast.private and "Mira casts Fire Bolt, and fails" in cast and (await halls.being("Mira")).mp == 4
    assert "A secret roll" in halls.public()[-1] and "Fire Bolt" not in await halls.bob("recap", span="1 hour")
    assert "Mira casts Fire Bolt, and fails" in await halls.gm("gm reveal")
    await halls.gm("combat start", foes="wall", dice=IN_ORDER)
    assert "in the open" in await halls.ann.refused("cast", spell="Fire Bolt", secret="gm")


@pytest.mark.parametrize("secret", ["gm", "blind"])
async def test_a_secret_spell_stays_secret_through_the_question_about_paying_with_hp(halls, secret):
    await halls.gm("gm set", who="Mira", what="mp 0, alchemy 35")
    await without_her_catalyst(halls)
    question = await halls.ann.refused("cast", spell="Fire Bolt", target="the rope", secret=secret)
    answer = await halls.ann.tap(question, "Spend 2 HP", dice=faces("36"))
    assert ("casts Fire Bolt" in answer) == (secret == "gm") and (await halls.being("Mira")).hp == 498
    assert not any("casts Fire Bolt" in seen for seen in halls.public())


@pytest.mark.parametrize(
    ("spell", "target"),
    [("Fire Bolt", "Tam"), ("Magic Light", "the door"), ("Bestow Fire", "Tam"), ("Manifest Bezoar", "the cup")],
)
async def test_a_spell_that_a_sheet_would_give_away_is_not_cast_blind(halls, spell, target):
    await halls.gm("gm award", who="Mira", what=f"scroll of {spell}")
    assert "shows on a sheet" in await halls.ann.refused("cast", spell=spell, target=target, secret="blind")


async def test_waking_is_not_rolled_blind_and_a_spell_that_the_gm_judges_is_not_secret(halls):
    await halls.gm("gm effect", who="Tam", what="Drowsy: asleep")
    assert "shows on a sheet" in await halls.bob.refused("check", what="wake", secret="blind")
    await halls.gm("gm award", who="Mira", what="scroll of Sleep")
    assert "somebody else's say" in await halls.ann.refused("cast", spell="Sleep", target="Tam", secret="gm")


async def test_a_gm_awards_a_companion_with_or_without_the_word(halls):
    await halls.gm("gm award", who="Tam", what="hireling, pet wolf")
    assert (await halls.being("Tam")).companions[-2:] == ["Hireling", "Wolf"]

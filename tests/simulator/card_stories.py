"""A stretch of a Criminal Element night, composed at random and played by truthful people."""

from dataclasses import dataclass

from kiosk.engine.cards import DECK
from tests.simulator import mishaps
from tests.simulator.card_stage import TRAITS, CardStage
from tests.simulator.judge import TrueHand, best_hand, points
from tests.simulator.things import Card, Prop

OF_CARDS = (
    "held face up",
    "overlapping",
    "nearly hidden",
    "discards taken",
    "discards left",
    "kept card late",
    "too many cards",
    "back under a Vice",
    "old cards lying",
)
MISHAPS = (*OF_CARDS, *mishaps.ALL)
PATIENCE_SECONDS = 3.0


@dataclass
class Plan:
    """A hand that is yet to be dealt."""

    name: str
    trait: str
    edge: str
    facings: list
    codes: list

    @property
    def hand(self):
        dealt = list(zip(self.codes, self.facings, strict=True))
        return TrueHand([code for code, up in dealt if up], [code for code, up in dealt if not up])

    @property
    def needed(self):
        """The hidden cards without which the total would be another."""
        hand = self.hand

        def without(code):
            others = [other for other in hand.face_down if other != code]
            return points(best_hand(hand.face_up, others)) if hand.face_up or others else 0

        return [code for code in hand.face_down if without(code) != points(hand.kept)]


class CardStory:
    def __init__(self, folder, setup, seed, most_sides):
        self._most_sides = most_sides
        self.stage = CardStage(folder, setup, seed)
        self._random = self.stage.random

    def play(self, outcome, wanted):
        """Play one Conflict with those of the wanted mishaps that can happen, and fill in the outcome."""
        stage, random = self.stage, self._random
        self._outcome, self._wanted, self._over = outcome, wanted, 0.0
        self._moments = {name: random.choice(["deal", "peek", "showdown"]) for name in mishaps.ALL}
        self._clear_and_begin()
        taps = stage.rig.taps
        self._deal()
        self._peek()
        if self._answer():
            taps += self._show_down()
            self._see_it_through()
        outcome.taps = stage.rig.taps - taps
        if not stage.scored:
            stage.tap("Menu", "Call off the Conflict")
        stage.finish()
        stage.pause(0.2, 0.5)

    def _happens(self, name, possible=True):
        if happens := bool(possible) and name in self._wanted and name not in self._outcome.mishaps:
            self._outcome.mishaps.append(name)
        return happens

    def _disturb(self, moment):
        for name in mishaps.ALL:
            if self._happens(name, self._moments[name] == moment):
                self._over = max(self._over, mishaps.start(self.stage, name, gently=True))
                if name in mishaps.AT_REST:
                    self.stage.wait_till(self._over)

    def _clear_and_begin(self):
        stage, random = self.stage, self._random
        old = stage.lying(Card)
        self._plans = self._plan([card.code for card in old])
        left_lying = self._happens("old cards lying", old)
        if not left_lying:
            stage.sweep(stage.lying(Card | Prop))
        stage.tap_if_offered("It is a discard")
        stage.wait(PATIENCE_SECONDS, lambda: not stage.asking)
        stage.tap_if_offered("Leave it a stand-off")
        stage.begin(*((plan.name, plan.trait, plan.edge) for plan in self._plans))
        if left_lying:
            stage.pause(0.5, 2.2)
            forgotten = random.sample(old, 1) if len(self._plans) == 2 and random.random() < 0.5 else []
            stage.sweep([thing for thing in stage.lying(Card | Prop) if thing not in forgotten])

    def _plan(self, not_these):
        """Choose who plays and what they will be dealt, so that the wanted mishaps can change a total."""
        stage, random, wanted = self.stage, self._random, self._wanted
        roomy = [n for n in range(3, self._most_sides + 1) if len(stage.slots(stage.parts(n)[0])) >= 3]
        count = random.choice(roomy) if roomy and random.random() < 0.25 else 2
        self._outcome.form = "duel" if count == 2 else f"crew of {count - 1}"
        room = len(stage.slots(stage.parts(count)[0])) - ("old cards lying" in wanted and count == 2) * 4
        *players, foe = TRAITS
        names = random.sample(players, 2) if count == 2 else [*random.sample(players, count - 1), foe]
        plans = [self._plan_hand(name, max(2, min(room, 5 if count == 2 else 3))) for name in names]
        first, other = random.sample(plans, 2)
        if other.edge == "Vice":  # With no back on the tray, nothing would show that more cards are to come.
            other.edge, other.facings = "", [True, False, *other.facings[2:]]
        if self._happens("too many cards", room > 2):
            first.trait, first.facings = "", [*first.facings[:2], first.facings[random.randrange(2)]]
        elif self._happens("back under a Vice"):
            first.edge, first.facings = "Vice", [True, False]
        elif self._happens("nearly hidden"):
            first.trait, first.edge, first.facings = next(iter(TRAITS[first.name])), "", [True, False, False]
        if discarding := bool({"discards taken", "discards left"} & set(wanted)) and room > 2:
            other.trait, other.edge = next(iter(TRAITS[other.name])), ""
            other.facings = [True, False, False, *other.facings[3:]]
        self._unlucky = first if "nearly hidden" in self._outcome.mishaps else other
        for _ in range(40):
            deck = random.sample([code for code in DECK if code not in not_these], 26)
            for plan in plans:
                plan.codes = [deck.pop() for _ in plan.facings]
            matters = self._unlucky.codes[1] in self._unlucky.needed or not set(wanted) & set(OF_CARDS)
            if matters and not (discarding and set(other.hand.kept) == set(other.codes)):
                break
        if first.facings[0] and other.facings[0] and random.random() < 0.05:
            first.codes[0] = other.codes[0]  # Each side has its own deck.
        return plans

    def _plan_hand(self, name, room):
        random = self._random
        trait = random.choices(list(TRAITS[name]), (2, 2, 1))[0]
        edge = random.choices(["", "Knack", "Vice"], (5, 1, 1))[0]
        draws = random.randint(0, min(TRAITS[name][trait], room - 2))
        facings = [True, False, *(random.random() < 0.25 for _ in range(draws))]
        return Plan(name, trait, edge, [edge == "Vice" if edge else up for up in facings], [])

    def _deal(self):
        stage, random = self.stage, self._random
        self._cards, self._buried = {plan.name: [] for plan in self._plans}, None
        sliding = random.random() < 0.55
        self._disturb("deal")
        for turn in range(max(len(plan.codes) for plan in self._plans)):
            for plan in (plan for plan in self._plans if turn < len(plan.codes)):
                cards, where = self._cards[plan.name], {"sliding": sliding}
                if plan is self._unlucky and turn == 2 and "nearly hidden" in self._outcome.mishaps:
                    self._buried = cards[1]
                    where = {"on": cards[1], "offset": (random.uniform(10, 18), random.uniform(4, 12))}
                elif (
                    turn == 2
                    and "overlapping" in self._outcome.mishaps
                    and cards[0].distance(cards[1].at) < 95
                ):
                    where = {"on": cards[1], "offset": cards[1].at - cards[0].at}
                elif turn and (self._happens("overlapping", turn == 1) or not stage.free_slots(plan.name)):
                    inwards = 1 if cards[-1].x < stage.area_of(plan.name).middle[0] + 1 else -1
                    where = {
                        "on": cards[-1],
                        "offset": (inwards * random.uniform(45, 90), random.uniform(0, 15)),
                    }
                elif not stage.free_slots(plan.name):
                    stage.sweep(stage.lying(Prop) + stage.lying(Card, stage.area_of(plan.name)))
                cards.append(stage.deal(plan.name, plan.codes[turn], plan.facings[turn], **where))
                stage.pause(0.02, 0.25)
        self._let_it_be_seen()

    def _let_it_be_seen(self):
        """No camera could tell how a card was dealt if it never had a clear look before the showdown."""
        self.stage.wait_till(self._over)
        self.stage.pause(0.6, 1.0)

    def _backs(self, plan):
        return [card for card in self._cards[plan.name] if not card.face_up and card is not self._buried]

    def _peek(self):
        stage, random = self.stage, self._random
        self._disturb("peek")
        backs = [card for plan in self._plans for card in self._backs(plan)]
        if self._happens("held face up"):
            stage.hold_face_up(random.choice(backs), random.uniform(3, 5))
        for card in random.sample(backs, min(len(backs), random.randint(0, 2))):
            if self._buried or random.random() < 0.5:
                stage.bend_up(card)
            else:
                stage.take_away(card)
                stage.pause(0.3, 1.8)
                stage.put_back(card, face_up=False)
        if stage.now > stage.rested_at + 1 or self._over > stage.now:
            self._let_it_be_seen()

    def _show_down(self):
        """Turn the cards over. Return the taps that the rules ask for: one, if Showdown was pressed."""
        stage, random = self.stage, self._random
        discards = [
            card for plan in self._plans for card in self._backs(plan) if card.code not in plan.hand.kept
        ]
        taken = self._happens("discards taken", discards)
        left = not taken and self._happens("discards left", discards)
        needed = [card for card in self._backs(self._unlucky) if card.code in self._unlucky.needed]
        late = needed[0] if self._happens("kept card late", needed) else None
        if late and random.random() < 0.5:  # Its owner is still looking at it when the showdown is called.
            stage.take_away(late)
        self._pressed = bool(taken or left or random.random() < 0.7) and stage.tap_if_offered("Showdown")
        backs = [card for plan in random.sample(self._plans, len(self._plans)) for card in self._backs(plan)]
        self._disturb("showdown")
        for card in backs:
            if card is late or (taken and card in discards):
                if card in stage.things:
                    stage.take_away(card)
            elif not (left and card in discards):
                stage.turn_over(card)
        if late:
            stage.pause(0.3, 3)
            stage.put_back(late, face_up=True)
        stage.wait_till(self._over if not stage.scored else 0)
        return self._pressed

    def _see_it_through(self):
        """Wait for the verdict, and failing that tidy the cards, answer, and press what is offered."""
        stage, outcome = self.stage, self._outcome
        if stage.wait(PATIENCE_SECONDS, lambda: stage.scored):
            outcome.rested_at = stage.rested_at
            return
        outcome.asked |= stage.asking
        outcome.met_silence = not stage.asking
        if not all(hand.legal for hand in stage.judge.hands.values()):
            return
        dealt = [card for cards in self._cards.values() for card in cards]
        for stray in (card for card in stage.lying(Card) if card not in dealt):
            outcome.helped = True
            stage.take_away(stray)
            stage.wait(1.5, lambda: stage.scored)
        if self._buried:
            outcome.helped = True
            if not (free := stage.free_slots(self._unlucky.name)):
                return
            if (top := self._cards[self._unlucky.name][2]) in stage.things:
                stage.move(top, free[0])
            stage.pause(0.5, 0.7)
            stage.turn_over(self._buried)
            stage.wait(1.5, lambda: stage.scored)
        for label in ("Showdown", "Score the tray", "Score without them"):
            if not stage.scored and self._answer() and self._agrees() and stage.tap_if_offered(label):
                stage.wait(1, lambda: stage.scored or stage.offers("Score without them"))

    def _agrees(self):
        """Nobody vouches for a tray that the screen has wrong. Discards are a reason to press, though."""
        stage = self.stage
        for shown in getattr(stage.rig.view.scene, "hands", ()):
            true, codes = stage.judge.hands[shown.name], {card.code for card in shown.cards if card.code}
            discarding = {"discards taken", "discards left"} & set(self._outcome.mishaps)
            if not (codes <= {*true.face_up, *true.face_down} and (discarding or codes >= set(true.kept))):
                return False
        return True

    def _answer(self):
        """Name any card that the kiosk asks about. Return False if another question is left open."""
        stage = self.stage
        for _ in range(6):
            if not stage.asking or stage.offers("Score without them"):
                return True
            self._outcome.asked = True
            card = self._card_in_question()
            if card is None:
                break
            faces = {option.face: option.label for option in stage.rig.view.prompt.options}
            if not stage.tap_if_offered(faces.get(card.code, "no card") if card.face_up else "Face down"):
                break
        return not stage.asking

    def _card_in_question(self):
        """The one card under the mark that the question names."""
        stage, view = self.stage, self.stage.rig.view
        still, words = view.tray and view.tray.still, view.prompt.title.replace("?", " ").split()
        for marking in still.markings if still else ():
            if marking.state == "doubt" and marking.label.rstrip("?") in words:
                scale = stage.camera.width / still.picture.shape[1]
                middle = [sum(axis) / len(axis) * scale for axis in zip(*marking.outline, strict=True)]
                near = [card for card in stage.lying(Card) if card.distance(middle - stage.camera.shift) < 95]
                return near[0] if len(near) == 1 else None
        return None

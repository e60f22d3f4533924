from types import SimpleNamespace as Rule

from coinbowl.rules.play import Play
from coinbowl.rules.questions import Answer
from coinbowl.rules.state import State


def test_a_part_that_must_wait_does_not_cost_the_rule_its_later_answer():
    def rule(play):
        play.then(Rule(run=lambda play: play.die("part", "Roll.", 6)))
        play.confirm("later", "Is it so?", "Yes", "No")

    def played(*answers):
        play = Play(State(), lambda question, state: None, answers)
        play.run(Rule(run=rule))
        return [pending.question for pending in play.pending]

    [later] = played()
    assert [question.key for question in (later, *played(Answer(later, "yes")))] == ["later", "part"]

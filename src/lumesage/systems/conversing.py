"""Takes a system through a prompt, turn by turn if it is a dialogue."""

from collections.abc import Callable, Iterable, Iterator

from lumesage.core.records.calls import Call
from lumesage.core.records.items import Message, Prompt
from lumesage.systems.calling import Caller

# Given the last call, the prompt's script and the system's texts so far: any calls that it took
# to find the user's next words, and those words. None ends the dialogue.
User = Callable[[Call, str, list[str]], tuple[list[Call], str | None]]
# Told of a dialogue's messages, script and turn, when that turn has no reply yet.
Unanswered = Callable[[list[Message], str, int], None]


def _converse(
    caller: Caller, about: Call, prompt: Prompt, user: User, unanswered: Unanswered
) -> list[Call]:
    messages = prompt.decoded()
    calls: list[Call] = []
    said: list[str] = []
    while True:
        turn = about._replace(turn=len(said))
        calls.append(caller.call(turn, messages))
        if prompt.script is None:
            return calls
        if (outcome := calls[-1].decoded()).status != "ok":
            if outcome.status == "no_reply":
                unanswered(messages, prompt.script, len(said))
            return calls
        said.append(outcome.text or "")
        consulted, reply = user(turn, prompt.script, said)
        calls += consulted
        if reply is None:
            return calls
        messages = [
            *messages,
            {"role": "assistant", "parts": [{"text": said[-1]}]},
            {"role": "user", "parts": [{"text": reply}]},
        ]


def converse_all(
    name: str,
    caller: Caller,
    prompts: Iterable[Prompt],
    user: User,
    unanswered: Unanswered = lambda messages, script, turn: None,
) -> Iterator[list[Call]]:
    """The calls of each prompt and repeat."""
    jobs = (
        (Call(name, prompt.track, prompt.item_id, prompt.patient_id, repeat), prompt)
        for prompt in prompts
        for repeat in range(caller.system.repeats)
    )
    return caller.each(lambda job: _converse(caller, *job, user, unanswered), jobs)

"""A stand-in for a language model: it reads a brief as one would, and can be told what to get wrong."""

import json
import re

from tests.support.sites import SUBJECTS
from tests.support.web import Reply

TITLES = {"Tents": "Camping gear", "Bicycles": "Cycling parts", "Coffee": "Coffee making", "Gardening": "Garden tools"}
LEAD = "Fernhill Supplies is a family shop for camping, cycling, coffee and gardens."


def groups_in(brief):
    """Each group's text, by its number."""
    return dict(re.findall(r"^## Group (\d+)(.*?)(?=^#|^END)", brief, re.DOTALL | re.MULTILINE))


def subject_of(text):
    return max(SUBJECTS, key=lambda subject: sum(text.lower().count(thing) for thing in SUBJECTS[subject].split(";")))


def gist_of(subject):
    return "It covers the {} and the {}.".format(*SUBJECTS[subject].split(";"))


def reply_to(brief, **changes):
    """A topic for each subject."""
    topics = {}
    for number, text in groups_in(brief).items():
        subject = subject_of(text)
        first = {"title": TITLES[subject], "gist": gist_of(subject), "members": [], "quotes": [f"{number}a"]}
        topics.setdefault(subject, first | {"phrases": SUBJECTS[subject].split(";")[:4]})["members"].append(number)
    site = {"kind": "Family shop", "lead": LEAD, "gist": "It sells equipment for camping and cycling."}
    return {"brief": re.search(r'"brief": "(\w+)"', brief)[1], "topics": list(topics.values())} | site | changes


def completion(content, prompt="", finish_reason="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content} | message,
    }
    usage = {"prompt_tokens": len(prompt) // 4, "completion_tokens": 100}
    return Reply(json.dumps({"choices": [choice], "usage": usage}), headers={"Content-Type": "application/json"})


def api_error(status, message):
    headers = {"Content-Type": "application/json", "retry-after-ms": "1"}
    return Reply(json.dumps({"error": {"message": message}}), status, headers)


def prompt_in(visit):
    return json.loads(visit.body)["messages"][0]["content"]


def model(visit):
    prompt = prompt_in(visit)
    if '"brief"' in prompt:
        answer = reply_to(prompt)
    elif "Describe that topic" in prompt:
        answer = {"title": TITLES[subject_of(prompt)], "gist": gist_of(subject_of(prompt))}
    else:
        answer = {"kind": "Family shop", "lead": LEAD, "gist": ""}
    return completion(json.dumps(answer), prompt)

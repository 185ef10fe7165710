import pickle
import random

from sitesummarizer.models.records.page import Block, Link
from sitesummarizer.running.shipping import Receiver, Sender


def test_every_page_arrives_as_it_left_however_many_links_the_site_has():
    chance = random.Random(0)
    sender, receiver, fresh_starts = Sender(), Receiver(), 0
    for number in range(60):
        blocks = [Block(f"Page {number}", "heading", rank=1)]
        addresses = [chance.randrange(chance.choice((20, 50_000))) for _ in range(chance.choice((0, 5, 3000)))]
        links = [Link(f"http://site.example/{each}", chance.choice("ab"), level=each % 3) for each in addresses]
        parcel = pickle.loads(pickle.dumps(sender.pack(blocks, links)))
        fresh_starts += parcel.starts_afresh
        assert repr(receiver.unpack(parcel)) == repr((blocks, links))
    assert fresh_starts


def test_a_menu_crosses_once():
    sender = Sender()
    menu = [Link(f"http://site.example/{number}", "Entry", "menu") for number in range(100)]
    sender.pack([], menu)
    own = Link("http://site.example/own")
    assert sender.pack([], [*menu, own]).new_links == [own]

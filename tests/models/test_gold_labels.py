import pytest

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.papers.gold_labels import read_labels


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "labels.csv").write_text(text)
        return read_labels(tmp_path / "labels.csv", "https://a.org/")

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "https://a.org/,Home\nhttps://a.org/map,Parks",
        "a.org,Home\na.org/map,parks.",
        "My labels;\nSection;Page\nHome;/\nParks;/map\nSection;Page\n;/unlabelled",
        "URL,Title,Label\n/,Welcome,Home\n/map,The map,Parks",
    ],
)
def test_labels_as_people_save_them(read, text):
    assert read(text) == {"a.org": "home", "a.org/map": "parks"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/,Home\nparks/map,Parks", "line 2: 'parks/map' is not an address"),
        ("URL,Title,Group\n/,Welcome,Home", "which column has the labels"),
        ("/,Home\n/index.html,Parks", "two labels"),
    ],
)
def test_no_label_is_dropped_or_guessed(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)

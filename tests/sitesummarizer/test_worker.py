import subprocess

import psutil

from tests.support.runs import ROOT, Crawled, environment, python, scrapy_command
from tests.support.web import wait_until

PATIENT = {"DOWNLOAD_TIMEOUT": 600}


def test_a_worker_that_no_crawl_takes_does_not_hold_up_the_exit(tmp_path):
    script = """
        from sitesummarizer.running import worker
        if __name__ == "__main__":
            worker.start_early()
    """
    done = python(script, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_its_death_is_noticed_though_no_page_arrives(stalled_site, tmp_path):
    command = scrapy_command(stalled_site.url, "-O", "out.json", settings=PATIENT)
    process = subprocess.Popen(command, cwd=tmp_path, env=environment(), stderr=subprocess.PIPE, text=True)
    wait_until(lambda: stalled_site.visits)
    psutil.Process(process.pid).children()[-1].kill()
    log = process.communicate(timeout=60)[1]
    assert "the worker process was killed" in Crawled(process.returncode, log, tmp_path / "out.json").error
    assert not list(tmp_path.iterdir())


def test_a_failure_to_start_is_reported_as_itself(stalled_site, crawl, tmp_path):
    (tmp_path / "Stemmer.py").write_text("raise ImportError('built for another Python')")
    result = crawl(stalled_site.url, settings=PATIENT, env=environment(PYTHONPATH=f"{ROOT}:{tmp_path}"))
    assert result.status == 1
    assert "built for another Python" in result.log.splitlines()[-1]


def test_pages_arrive_whole_after_others_were_given_up(tmp_path):
    script = """
        import asyncio, functools, time
        from sitesummarizer.models.method import Method
        from sitesummarizer.models.records.page import Document, Link
        from sitesummarizer.running.worker import Worker

        def page(number):
            time.sleep(0.05)
            return Document(links=[Link(f"http://site.example/{each}") for each in range(number, -1, -1)])

        async def main():
            worker = Worker()
            worker.begin(Method(), keeps_text=False)
            await worker.add([])
            tasks = [asyncio.create_task(worker.share(functools.partial(page, number))) for number in range(8)]
            await tasks[0]
            for task in tasks[1:-1]:
                task.cancel()
            print(await tasks[-1] == page(7))
            worker.close()

        if __name__ == "__main__":
            asyncio.run(main())
    """
    done = python(script, tmp_path)
    assert done.stdout == "True\n", done.stderr


def test_the_libraries_that_start_up_skips_can_still_be_imported_there(tmp_path):
    script = """
        import asyncio, os
        from sitesummarizer.models.method import Method
        from sitesummarizer.models.records.page import Document
        from sitesummarizer.running.worker import Worker

        caller = os.getpid()

        def use_them():
            import matplotlib.figure, scipy.stats, sklearn.cluster
            labels = sklearn.cluster.KMeans(2).fit_predict([[0], [0], [9]])
            return Document(title=f"{len(set(labels))} {os.getpid() != caller}")

        async def main():
            worker = Worker()
            worker.begin(Method(), keeps_text=False)
            await worker.add([])
            document = await worker.share(use_them)
            worker.close()
            print(document.title)

        if __name__ == "__main__":
            asyncio.run(main())
    """
    done = python(script, tmp_path)
    assert done.stdout == "2 True\n", done.stderr


def test_a_users_own_code_can_import_what_the_crawl_does_without(tmp_path):
    script = """
        import sys, sitesummarizer.settings, sitesummarizer.models.arrays
        print("pydantic" in sys.modules, "numpy.testing" in sys.modules)
        import numpy, pydantic
        numpy.testing.assert_equal(pydantic.TypeAdapter(int).validate_python("7"), 7)
    """
    done = python(script, tmp_path)
    assert (done.stdout, done.returncode) == ("False False\n", 0), done.stderr

from config.celery import app
from jobs.running import execute


@app.task(name="jobs.run")
def run(job_id: int) -> None:
    execute(job_id)

"""Loads a DAG file against recording stand-ins for Airflow 3, and prints what it would run.

Usage: load_dag.py FILE PARAMS_AS_JSON TRY_NUMBER. Templates are rendered by the real Jinja.
"""
import json
import runpy
import sys
from datetime import datetime, timezone
from types import ModuleType, SimpleNamespace

from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

dags, tasks, open_groups = [], [], []


class Node:
    def __init__(self, name):
        self.id = ".".join([group.name for group in open_groups] + [name])
        self.name = name

    def members(self):
        return [t for t in tasks if t is self or t.id.startswith(self.id + ".")]

    def __rshift__(self, other):
        for task in other.members():
            task.upstream.update(t.id for t in self.members())


class TaskGroup(Node):
    def __enter__(self):
        open_groups.append(self)
        return self

    def __exit__(self, *failure):
        open_groups.pop()


class DAG:
    def __init__(self, *, dag_id, schedule, start_date, catchup, max_active_runs, params=None, description=None):
        self.settings = dict(id=dag_id, schedule=schedule, zone=start_date, params=params or {}, description=description)
        dags.append(self)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        pass


class EmptyOperator(Node):
    template_ext = ()

    def __init__(self, *, task_id, retries=0, retry_delay=None, retry_exponential_backoff=False,
                 max_retry_delay=None, do_xcom_push=True, trigger_rule="all_success"):
        super().__init__(task_id)
        assert all(t.id != self.id for t in tasks), self.id
        self.task_id, self.retries, self.retry_delay = self.id, retries, retry_delay
        self.upstream, self.templated, self.trigger_rule = set(), {}, trigger_rule
        tasks.append(self)


class BashOperator(EmptyOperator):
    template_ext = (".sh", ".bash")

    def __init__(self, *, bash_command, env, append_env, cwd, **settings):
        super().__init__(**settings)
        self.templated = dict(bash_command=bash_command, env=env, cwd=cwd)


class SparkSubmitOperator(EmptyOperator):
    def __init__(self, *, application, application_args, conn_id, name, **settings):
        super().__init__(**settings)
        self.templated = dict(application=application, application_args=application_args, name=name)


def provide(name, **members):
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(members)


def render(value, task, context):
    if isinstance(value, dict):
        return {key: render(item, task, context) for key, item in value.items()}
    if isinstance(value, list):
        return [render(item, task, context) for item in value]
    assert not value.endswith(task.template_ext), f"Airflow would open {value} as a template"
    return SandboxedEnvironment(undefined=StrictUndefined).from_string(value).render(context)


provide("pendulum", datetime=lambda *day, tz: tz, FixedTimezone=lambda seconds: seconds)
provide("airflow.sdk", DAG=DAG, TaskGroup=TaskGroup, Param=lambda default, type: default)
provide("airflow.providers.standard.operators.bash", BashOperator=BashOperator)
provide("airflow.providers.standard.operators.empty", EmptyOperator=EmptyOperator)
provide("airflow.providers.apache.spark.operators.spark_submit", SparkSubmitOperator=SparkSubmitOperator)
runpy.run_path(sys.argv[1])

(dag,) = dags
recorded = []
for task in tasks:
    context = dict(
        params={**dag.settings["params"], **json.loads(sys.argv[2])},
        run_id="manual__2026-05-01T23:30:00+00:00",
        dag_run=SimpleNamespace(logical_date=None, run_after=datetime(2026, 5, 1, 23, 30, tzinfo=timezone.utc)),
        task=task,
        ti=SimpleNamespace(try_number=int(sys.argv[3]), max_tries=task.retries),
    )
    recorded.append(dict(
        render(task.templated, task, context),
        id=task.id,
        upstream=sorted(task.upstream),
        retries=task.retries,
        rule=task.trigger_rule,
        delay=task.retry_delay.total_seconds() if task.retry_delay else None,
    ))
print(json.dumps(dict(dag.settings, tasks=recorded)))

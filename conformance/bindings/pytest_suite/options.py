"""From pytest's own command line, or an xdist controller's word, to a running suite."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from conformance.bindings.pytest_suite.node_ids import NodeIds
from conformance.bindings.pytest_suite.suite_plugin import SuitePlugin
from conformance.bindings.pytest_suite.summary import SummaryPlugin
from conformance.core.errors import ConformanceError
from conformance.core.interrupts import signals_interrupt
from conformance.core.project import Project
from conformance.core.report.formats import RUN
from conformance.core.report.writing import OutputFiles
from conformance.core.settings import Settings


def register_suite(config: pytest.Config) -> None:
    from_controller = getattr(config, "workerinput", {}).get("tflite_settings")
    json_file = config.getoption("tflite_json")
    until_the_end = ExitStack()
    config.add_cleanup(until_the_end.close)
    until_the_end.enter_context(signals_interrupt())
    node_ids = NodeIds(config)
    try:
        if from_controller:
            plugin = SuitePlugin(Settings.model_validate_json(from_controller))
        else:
            settings = _settings(config, by_id=bool(node_ids.wanted))
            inputs = [*map(Path, config.args), *settings.specs, *(settings.known_failures or ())]
            files = OutputFiles(RUN, {"json": json_file}, inputs)
            plugin = SuitePlugin(settings)
            config.pluginmanager.register(SummaryPlugin(plugin, files))
    except ConformanceError as error:
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(plugin, "tflite-conformance-suite")
    if node_ids.wanted:
        config.pluginmanager.register(node_ids)


def _settings(config: pytest.Config, *, by_id: bool) -> Settings:
    option = config.option
    settings = Project().settings_with(
        backends=option.tflite_backend or (),
        drivers=option.tflite_driver or (),
        library=option.tflite_library,
        binding_source=option.tflite_binding_source,
        specs=(),
        level=option.tflite_level,
        known_failures=option.tflite_known_failures,
    )
    paths_given = config.args_source is pytest.Config.ArgsSource.ARGS and not by_id
    return settings.model_copy(update={"specs": ()}) if paths_given else settings

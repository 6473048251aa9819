"""From pytest's own command line, or an xdist controller's word, to a running suite."""

import pytest

from conformance.errors import ConformanceError
from conformance.files import check_writable
from conformance.paths import SPECS
from conformance.plugin import SUITE_PLUGIN
from conformance.pytest_suite.suite_plugin import SuitePlugin
from conformance.pytest_suite.summary import SummaryPlugin
from conformance.settings import Settings, choose_backends


def register_suite(config: pytest.Config) -> None:
    from_controller = getattr(config, "workerinput", {}).get("tflite_settings")
    json_file = config.getoption("tflite_json")
    try:
        if from_controller:
            plugin = SuitePlugin(Settings.model_validate_json(from_controller))
        else:
            if json_file:
                check_writable(json_file)
            plugin = SuitePlugin(_settings(config))
            config.pluginmanager.register(SummaryPlugin(plugin, json_file))
    except ConformanceError as error:
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(plugin, SUITE_PLUGIN)


def _settings(config: pytest.Config) -> Settings:
    option = config.option
    paths_given = config.args_source is pytest.Config.ArgsSource.ARGS
    return Settings(
        backends=choose_backends(
            option.tflite_backend or (),
            option.tflite_driver or (),
            library=option.tflite_library,
            binding_source=option.tflite_binding_source,
            python=None,
        ),
        specs=() if paths_given else (SPECS,),
        level=option.tflite_level,
        known_failures=option.tflite_known_failures,
    )

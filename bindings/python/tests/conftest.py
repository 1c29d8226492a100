from pathlib import Path

import matplotlib
import pandas as pd
import pytest

matplotlib.use("Agg")

SHARED = Path(__file__).resolve().parents[4] / "shared" / "data"


@pytest.fixture
def shared():
    """Read a file of public rating data."""
    if not SHARED.is_dir():
        pytest.skip("../shared/data is absent")
    return lambda name, **options: pd.read_csv(SHARED / f"{name}.csv", **options)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    sql = pytest.importorskip("pyspark.sql")
    settings = {
        "spark.master": "local[2]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "spark.sql.codegen.wholeStage": "false",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        session = sql.SparkSession.builder.config(map=settings).getOrCreate()
    yield session
    session.stop()

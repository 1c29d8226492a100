"""The speed benchmark. bench/run.sh starts it."""

"""Adapters for Spark's DataFrames and RDDs."""

from dupflag.spark.dataframe import flag_table, flag_within_partitions
from dupflag.spark.rdd import flag_rdd, flag_rdd_within_partitions

__all__ = ["flag_rdd", "flag_rdd_within_partitions", "flag_table", "flag_within_partitions"]

# shellcheck shell=bash
# Whole distributions of Spark, as conda-forge packs them with PySpark. The cluster tests start their
# masters and workers themselves, on loopback.
export TABLEWRIGHT_SPARK_DISTRIBUTIONS=${XDG_CACHE_HOME:-$HOME/.cache}/tablewright-ci/spark
for spark_version in 3.5.5 4.1.2; do
  spark_prefix=$TABLEWRIGHT_SPARK_DISTRIBUTIONS/pyspark-$spark_version
  spark_home=$TABLEWRIGHT_SPARK_DISTRIBUTIONS/${spark_version%.*}

  # The link is made last, so an installation that broke off is done again.
  if [[ $(readlink "$spark_home") != "$spark_prefix"/* ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "micromamba: not found. Install it: the cluster tests take Spark from conda-forge." >&2
      exit 1
    fi
    rm -rf "$spark_prefix" "$spark_home"
    # By its address, as the solver would ask for Python's libraries, which no test needs.
    spark_package=$(micromamba search --json --channel conda-forge "pyspark=$spark_version" |
      sed -n 's/^ *"url": "\(.*\)".*/\1/p' | tail -1)
    micromamba create --yes --no-deps --prefix "$spark_prefix" "$spark_package" >/dev/null
    ln -s "$(dirname "$(find "$spark_prefix" -path '*/pyspark/jars')")" "$spark_home"
  fi
done

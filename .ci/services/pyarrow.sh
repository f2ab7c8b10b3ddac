# shellcheck shell=bash
# An independent writer and reader of Parquet, from conda-forge.
pyarrow_prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tablewright-ci/pyarrow
export TABLEWRIGHT_PYARROW_PYTHON=$pyarrow_prefix/bin/python

if ! "$TABLEWRIGHT_PYARROW_PYTHON" -c 'import pyarrow.dataset' 2>/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "micromamba: not found. Install it: the Parquet tests take pyarrow from conda-forge." >&2
    exit 1
  fi
  rm -rf "$pyarrow_prefix"
  micromamba create --yes --prefix "$pyarrow_prefix" --channel conda-forge pyarrow >/dev/null
fi

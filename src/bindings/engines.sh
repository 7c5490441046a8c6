# shellcheck shell=bash disable=SC2034
# Sourced by the scripts that need the cluster engines: says where they are, and installs them.

# shellcheck source=build-aux/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../build-aux/setup.sh"

engine_versions=(python=3.11 pyspark=4.1.2 apache-beam=2.60.0 apache-flink=2.1.0 pyarrow=16.1.0
    numpy=1.26 pandas=3.0 setuptools=84 pip=26)
engines=${DUPFLAG_ENGINES:-${XDG_CACHE_HOME:-$HOME/.cache}/dupflag/engines}
spark_home=$engines/lib/python3.11/site-packages/pyspark
flink_home=$engines/lib/python3.11/site-packages/pyflink
build=$(realpath -m "${BUILD:-$root/build}")
packages=$build/bindings

prepare_engines() {
    install_dependencies run openjdk-17-jdk-headless iproute2 procps
    JAVA_HOME=/usr/lib/jvm/java-17-openjdk-$(dpkg --print-architecture)
    export JAVA_HOME
    configure "$build"

    # The stamp is written last, so an install that was cut short is finished the next time.
    local stamp=$engines/dupflag-versions action=create
    [[ -f $stamp && $(<"$stamp") == "${engine_versions[*]}" ]] && return
    if ! command -v micromamba >/dev/null; then
        say "The engines come from conda-forge, which needs micromamba on the PATH."
        return 1
    fi
    say "Installing the engines (1.5 GB) in $engines"
    if [[ -d $engines/conda-meta ]]; then action=install; fi
    micromamba "$action" --yes --quiet --prefix "$engines" --override-channels \
        --channel conda-forge "${engine_versions[@]}"
    echo "${engine_versions[*]}" >"$stamp"
}

# run_with_engines COMMAND...: runs it with the wheel installed, in a scratch folder and a network
# namespace that has only loopback, as Flink listens on every address whatever it is told. It is the
# first process of a PID namespace too, so that no engine's process outlives it.
run_with_engines() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    "$engines/bin/python" -m venv --system-site-packages --without-pip "$scratch/python"
    "$scratch/python/bin/python" -m pip install --quiet --no-index --no-deps \
        --root-user-action=ignore "$packages"/*.whl
    local user=() jars=("$packages"/*.jar)
    if ((EUID != 0)); then user=(--map-root-user); fi
    mkdir "$scratch/tmp"
    # shellcheck disable=SC2016
    PATH=$scratch/python/bin:$build/src/cli:$JAVA_HOME/bin:$PATH:/usr/sbin \
        TMPDIR=$scratch/tmp SPARK_LOCAL_DIRS=$scratch/tmp SPARK_LOCAL_IP=127.0.0.1 \
        PYSPARK_PYTHON=$scratch/python/bin/python PYTHONDONTWRITEBYTECODE=1 LC_ALL=C.UTF-8 \
        DUPFLAG_JAR=${jars[0]} SPARK_HOME=$spark_home FLINK_HOME=$flink_home \
        unshare "${user[@]}" --net --uts --pid --mount-proc --fork --kill-child --wd "$scratch" \
        bash -c 'hostname localhost && ip link set lo up && "$@"; exit' - "$@"
}

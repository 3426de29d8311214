#!/usr/bin/env bash
# Puts the sources of MLIR's Python bindings and of nanobind into the folder $1.
# Debian packages neither for this release, but its archive has the sources of
# both. They come from the mirror that apt uses, and apt's own state is not touched.
set -euo pipefail
work=$(realpath -m "$1").partial
rm -rf "$work"
mkdir -p "$work"/{apt/{parts,lists/partial,archives/partial},nanobind}
cd "$work/apt"

release=$(. /etc/os-release && echo "$VERSION_CODENAME")
apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
  awk -v release="$release" '$3 == "main" && index($2, release) == 1 {
    print "deb-src", $0
    if ($2 == release) print "deb-src", $1, "trixie main" # The first release that has nanobind.
  }' | sort -u >sources.list
options=(-o "Dir::Etc::sourcelist=$PWD/sources.list" -o "Dir::Etc::sourceparts=$PWD/parts"
  -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
apt-get -qq "${options[@]}" update

# The bindings' sources must be those of the installed headers.
wanted=$(dpkg-query -Wf '${source:Upstream-Version}' libmlir-22-dev)
version=$(apt-cache "${options[@]}" showsrc --only-source llvm-toolchain-22 |
  awk -v wanted=":$wanted-" '$1 == "Version:" && index($2, wanted) && !found++ { print $2 }')
if [[ -z $version ]]; then
  echo "error: Debian no longer has the sources of MLIR $wanted; upgrade libmlir-22-dev" >&2
  exit 1
fi
apt-get -qq "${options[@]}" source --download-only "llvm-toolchain-22=$version" {nanobind,robin-map}/trixie

tar -xf llvm-toolchain-22_*.orig.tar.* -C .. --strip-components=1 --wildcards --no-wildcards-match-slash \
  '*/mlir/'{python,lib/Bindings/Python}
tar -xf nanobind_*.orig.tar.* -C ../nanobind --strip-components=1
tar -xf robin-map_*.orig.tar.* -C ../nanobind/ext/robin_map --strip-components=1
# MLIR asks for nanobind 2.9. This constructor is all that it misses in Debian's 2.5.
sed -i '/^template <typename T, typename\.\.\.> class typed /,/^};/ s/^ *using T::T;/&\n    typed(T value) : T(std::move(value)) {}/' \
  ../nanobind/include/nanobind/nb_types.h

cd "$work/.."
rm -rf "$work/apt"
mv -T "$work" "${work%.partial}"

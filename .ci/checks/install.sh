#!/usr/bin/env bash
# The packages work once installed outside the checkout, from tarballs and from git, on Node 20 and 24.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export KIT_HOME=$work/home npm_config_audit=false npm_config_fund=false npm_config_loglevel=error

if grep -rE --include='*-lock.*' --exclude-dir={node_modules,tools} '"resolved": "http|tarball: http' .; then
  echo "A lock file names a registry"
  exit 1
fi
npm run -s pack >/dev/null
tarball() { echo "$root"/dist/packages/kit-"$1"-*.tgz; }

# project NAME PACKAGE…: makes a new project with just these installed, and moves into it.
project() {
  mkdir "$work/$1"
  cd "$work/$1"
  echo '{ "type": "module" }' >package.json
  npm install --engine-strict "${@:2}" >/dev/null
}

echo "-- publint and arethetypeswrong"
project linters publint@0.3 @arethetypeswrong/cli@0.18
for name in contract cli flow; do
  node_modules/.bin/publint --strict "$(tarball $name)"
  # The packages are ES modules, which every supported Node can also require. That is tried below.
  node_modules/.bin/attw "$(tarball $name)" --ignore-rules cjs-resolves-to-esm >report || { cat report; exit 1; }
done

echo "-- types"
for compiler in typescript@{7,5}{," @types/node@20"}; do
  # shellcheck disable=SC2086
  project "types-${compiler//[^[:alnum:]]/}" "$root"/dist/packages/*.tgz $compiler
  cp "$root/.ci/install/consumer.ts" .
  node_modules/.bin/tsc --noEmit consumer.ts
  node_modules/.bin/tsc --init >/dev/null
  [[ $compiler == *@types/node* ]] && types=(--types node) || types=()
  node_modules/.bin/tsc --skipLibCheck false "${types[@]}"
  node consumer.js
done

# A repository of the files as they are now, committed or not.
snapshot() { git -C "$root" --git-dir "$work/kit.git" --work-tree . -c user.name=CI -c user.email=ci@example.com "$@"; }
git init --quiet --bare "$work/kit.git"
snapshot add --all
snapshot commit --quiet --no-gpg-sign --message Snapshot

echo "-- npm's own install in a clone, before and after pnpm's"
git clone --quiet "$work/kit.git" "$work/clone"
cd "$work/clone"
for command in ci "run setup" install "run build"; do
  # shellcheck disable=SC2086
  npm $command >/dev/null
done
npx --no -- flowscript --version
npm --prefix packages/contract test >/dev/null
git diff --exit-code

for version in 20 24; do (
  PATH=$("$root/.ci/conda-tool" nodejs=$version):$PATH
  echo "-- tarballs, on Node $(node --version)"
  needed=()
  for name in contract cli flow; do
    needed+=("$(tarball $name)")
    project "$name-$version" --offline "${needed[@]}"
    node "$root/.ci/install/package.mjs" "@kit/$name" ${#needed[@]}
  done
  PATH=$PWD/node_modules/.bin:$PATH bash "$root/.ci/install/commands.sh"

  echo "-- git, into a project"
  project "git-$version" "git+file://$work/kit.git"
  PATH=$PWD/node_modules/.bin:$PATH bash "$root/.ci/install/commands.sh"

  echo "-- git, globally"
  npm install --global --prefix "$work/global-$version" "git+file://$work/kit.git" >/dev/null
  [ ! -L "$work/global-$version/lib/node_modules/kit" ] || { echo "The install is a link into npm's cache"; exit 1; }
  PATH=$work/global-$version/bin:$PATH bash "$root/.ci/install/commands.sh"
); done

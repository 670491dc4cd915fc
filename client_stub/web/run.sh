#!/usr/bin/env bash
# What `./dev web` and `./dev lint` do here, once they have installed the tools.
set -euo pipefail
cd "$(dirname "$0")"
root=$(cd ../.. && pwd)
PATH=$PWD/node_modules/.bin:$PATH

compile() {
  rm -rf dist sample/dist
  tsc
  tsc --project sample
}

build() {
  "$root/cmake/cross/build.sh" wasm tickgate_wasm >&2
  compile
  cp "$root/build-cross/wasm/client_stub/web/tickgate.wasm" "$root/LICENSE" dist
  # The licences of what tickgate.wasm holds.
  (cd /usr/share/doc && tail -n +1 {lib{sodium,zstd,xxhash,flatbuffers}-dev,wasi-libc}/copyright \
    libc++-19-dev-wasm32/copyright) >dist/THIRD-PARTY.txt
}

case ${1:-} in
  lint)
    # The sample and the manual's client are checked against the package's declarations.
    tsc
    tsc --project tsconfig.example.json --noEmit
    tsc --project sample --noEmit
    cd "$root"
    eslint --config client_stub/web/eslint.config.js --max-warnings 0 client_stub/web \
      examples/sdk/client.ts tests/cross tests/released
    ;;
  pack)
    build
    echo "build-cross/$(npm pack --silent --pack-destination "$root/build-cross")"
    ;;
  test)
    build
    TICKGATE=$root/build/tickgate node --test "${@:2}" test/*.test.js
    ;;
  *)
    build
    cd "$root"
    exec node "$root/client_stub/web/sample/dist/backend/serve.js" "$root/build/tickgate" "$@"
    ;;
esac

"""Installs the product outside the checkout, runs it, and builds other projects against it."""

import json
import os
import re
import shutil

from support import BUILD, ROOT, InFolder

C_PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(game C)
find_package(tickgate 1.0 REQUIRED)
add_executable(static_client ${EXAMPLES}/sdk/client.c)
target_link_libraries(static_client tickgate::c_static)
add_custom_target(pack ALL tickgate::tickgate compile ${EXAMPLES}/arena -o arena.tgp)
"""

OUTER_PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(game C CXX)
set(TICKGATE_CLIENT_REGISTRY ${CMAKE_SOURCE_DIR}/registry.cc)
add_subdirectory(.. tickgate EXCLUDE_FROM_ALL)
add_subdirectory(../examples/sdk examples)
"""

REGISTRY = """
#include "sim/registry.h"

namespace tickgate {
const Registry& ClientRegistry() {
  static const Registry registry = [] {
    Registry made;
    made.Add(FunctionSpec{.name = "outside",
                          .run = [](const FunctionCall&) { return Value::Of(true); }});
    return made;
  }();
  return registry;
}
}
"""

EXTENDED_PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(game CXX)
find_package(tickgate REQUIRED)
add_executable(extended main.cc registry.cc)
target_link_libraries(extended tickgate::cli)
add_library(plugin MODULE main.cc registry.cc)
target_link_libraries(plugin tickgate::cli)
"""

EXTENDED_MAIN = """
#include "sim/registry.h"
#include "tools/cli/main.h"

namespace tickgate { const Registry& ClientRegistry(); }

int main(int argc, char** argv) { return tickgate::Main(argc, argv, tickgate::ClientRegistry()); }
"""


class Installed(InFolder):
    def write(self, folder, files):
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        return folder

    def build(self, source, name, *options):
        self.call("cmake", "-G", "Ninja", "-S", source, "-B", name, *options)
        self.call("cmake", "--build", name, "--parallel", "2")
        return self.folder / name

    def check_demo(self, prefix):
        demo = self.call(prefix / "bin/tickgate", "demo", "--seconds", "1", "--json")
        self.assertTrue(json.loads(demo)["verified"])

    def check_examples(self, built, arena, *more_clients):
        self.assertIn("quake on frame 12\n", self.call(built / "simulate", arena, "third_button"))
        self.call(built / "simulate", arena.parent / "moba", "stop")  # It imports its map.
        admin = self.start(built / "host", arena, "hosted").stdout.readline().strip()
        self.play(admin, [[built / "c_client"], [built / "cpp_client"], *more_clients])


class Deb(Installed):
    def test_its_contents_are_the_whole_product(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packages")
        (deb,) = self.folder.glob("packages/tickgate_*.deb")
        self.call("dpkg-deb", "--extract", deb, "root")
        prefix = self.folder / "root/usr"
        examples = prefix / "share/tickgate/examples"
        self.check_demo(prefix)
        self.call(prefix / "bin/tickgate", "test", examples / "skills/parry.yaml")
        for path in ["share/man/man1/tickgate.1", "share/bash-completion/completions/tickgate",
                     "share/zsh/vendor-completions/_tickgate", "share/doc/tickgate/copyright",
                     "share/tickgate/csharp/package.json"]:
            self.assertGreater((prefix / path).stat().st_size, 0)
        self.assertIn("ExecStart=/usr/bin/tickgate serve",
                      (prefix / "lib/systemd/system/tickgate.service").read_text(encoding="utf-8"))
        self.check_dependencies(deb, prefix)
        self.check_headers(prefix)

        found = f"-DCMAKE_PREFIX_PATH={prefix}"
        built = self.build(examples / "sdk", "examples", found)
        extension = self.build(examples / "extension", "extension", found)
        self.call("ctest", "--test-dir", extension, "--no-tests=error")
        project = self.write(self.folder / "c", {"CMakeLists.txt": C_PROJECT})
        in_c = self.build(project, "c-build", found, f"-DEXAMPLES={examples}")
        self.assertTrue((in_c / "arena.tgp").exists())
        self.environment["PKG_CONFIG_PATH"] = str(next(prefix.glob("lib/**/pkgconfig")))
        self.call("cc", "-std=c99", examples / "sdk/client.c", "-o", "plain_client",
                  *self.call("pkg-config", "--cflags", "--libs", "tickgate").split(),
                  f"-Wl,-rpath,{next(prefix.glob('lib/**/libtickgate.so')).parent}")
        self.check_examples(built, examples / "arena", [in_c / "static_client"], ["./plain_client"])

    def check_dependencies(self, deb, prefix):
        """Every library that is linked belongs to a package that it depends on."""
        depends = self.call("dpkg-deb", "--field", deb, "Depends")
        wanted = {item.split()[0] for item in depends.split(",")}
        # Some are virtual.
        installed = self.call("dpkg-query", "-W", "-f", "${binary:Package} ${Provides}\\n")
        packages = [line.split()[0] for line in installed.splitlines()
                    if wanted & set(re.split("[ ,:]", line))]
        provided = {os.path.basename(path) for path in self.call("dpkg", "-L", *packages).split()}
        headers = self.call("objdump", "-p", prefix / "bin/tickgate",
                            *prefix.glob("lib/**/libtickgate.so"))
        needed = set(re.findall(r"NEEDED +(\S+)", headers))
        self.assertIn("libc.so.6", needed)
        self.assertLessEqual(needed, provided)

    def check_headers(self, prefix):
        """Each stands alone, all of each is public, and the kernel's own types are undefined."""
        folder = prefix / "include/tickgate"
        for path in (prefix / "include").rglob("*.h"):
            self.assertNotRegex(path.read_text(encoding="utf-8"), r"(?i)not[\s/*]+public", path)
        self.call("c++", "-std=c++20", "-fsyntax-only", "-I", folder, "-x", "c++",
                  *folder.rglob("*.h"))
        text = "".join(f'#include "{path.relative_to(folder)}"\n' for path in folder.rglob("*.h"))
        text += ("template <typename T> concept Defined = requires { sizeof(T); };\n"
                 "namespace tickgate { struct World; struct Engine;\n"
                 "static_assert(Defined<Simulation> && !Defined<World> && !Defined<Kernel> &&\n"
                 "              !Defined<Engine> && !Defined<Unit> && !Defined<Pack>); }\n")
        (self.folder / "all.cc").write_text(text, encoding="utf-8")
        self.call("c++", "-std=c++20", "-fsyntax-only", "-I", folder, "all.cc")


class Clone(Installed):
    """It is built with this checkout's flags and layout, so the compiler cache has its objects."""

    def clone(self):
        """Of the files as they are now, committed or not."""
        listed = self.call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard",
                           cwd=ROOT)
        origin = self.folder / "origin"
        for name in listed.split("\0"):
            if (ROOT / name).is_file():
                (origin / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, origin / name)
        git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgSign=false"]
        for command in [["init"], ["add", "."], ["commit", "--no-verify", "-m", "Copy"]]:
            self.call(*git, *command, cwd=origin)
        self.call("git", "clone", origin.as_uri(), "clone")
        return self.folder / "clone"

    def test_it_installs_and_serves_as_a_subdirectory(self):
        if not (ROOT / ".git").exists():
            self.skipTest("this is no git checkout")
        clone = self.clone()
        prefix = self.folder / "prefix"
        strict = f"-DTICKGATE_WERROR={os.environ['TICKGATE_WERROR']}"
        self.call("cmake", "--preset", "release", "-DTICKGATE_TESTS=OFF", strict, cwd=clone)
        self.call("cmake", "--build", "build", "--parallel", "2", cwd=clone)
        self.call("cmake", "--install", "build", "--prefix", prefix, cwd=clone)
        shutil.rmtree(clone / "build")
        self.check_demo(prefix)
        self.assertIn(f"ExecStart={prefix}/bin/tickgate serve",
                      (prefix / "lib/systemd/system/tickgate.service").read_text(encoding="utf-8"))

        outer = self.write(clone / "game",
                           {"CMakeLists.txt": OUTER_PROJECT, "registry.cc": REGISTRY})
        # Through this link the generated files have the paths that the cache knows.
        built = clone / "build"
        built.mkdir()
        (built / "tickgate").symlink_to(built)
        self.build(outer, built, strict, "-DCMAKE_BUILD_TYPE=Release",
                   "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG",
                   f"-DCMAKE_CXX_COMPILER_LAUNCHER=env;CCACHE_BASEDIR={clone};ccache")
        self.check_examples(built / "examples", clone / "examples/arena")

        # The installed command line with an extension serves the C library with the same.
        project = self.write(self.folder / "extended", {
            "CMakeLists.txt": EXTENDED_PROJECT, "main.cc": EXTENDED_MAIN, "registry.cc": REGISTRY})
        extended = self.build(project, "extended-build", f"-DCMAKE_PREFIX_PATH={prefix}")
        admin = self.serve(extended / "extended", "--pack",
                           clone / "tests/client_stub/session/extended.yaml")
        self.play(admin, [[built / "examples/c_client"]])
        token = self.create_match(admin, players=1)["tokens"][0]
        self.assertIn('the function "outside"',
                      self.call(built / "examples/cpp_client", token, status=1))

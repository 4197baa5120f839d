#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

namespace fs = std::filesystem;

struct Installer : Workspace {
  std::string succeed(const std::vector<std::string>& words) const {
    const CommandResult result = run(words);
    INFO(words[0] << " " << words[1] << ":\n" << result.output << result.errors);
    REQUIRE(result.status == 0);
    return result.output;
  }

  void configure_consumer(std::vector<std::string> options) const {
    fs::copy(source_dir() / "tests/install/consumer", path() / "consumer", fs::copy_options::recursive);
    options.insert(options.begin(), {AIVSIM_CMAKE, "-Sconsumer", "-Bout", "-GNinja",
                                     std::string("-DCMAKE_CXX_COMPILER=") + AIVSIM_BUILD_COMPILER});
    succeed(options);
  }

  static std::string cmake_tool(const char* name) { return fs::path(AIVSIM_CMAKE).replace_filename(name); }
};

}  // namespace

TEST_CASE("An installation that was moved runs programs and lessons, and serves find_package") {
  Installer user;
  const fs::path prefix = user.path() / "moved here";
  user.succeed({AIVSIM_CMAKE, "--install", build_dir(), "--prefix", user.path() / "first"});
  fs::rename(user.path() / "first", prefix);
  user.environment["AIVSIM_CACHE"] = user.path() / "cache";
  const std::string aivsim = prefix / "bin/aivsim";
  const std::string example = prefix / "share/doc/aivsim/examples/add_256.asc";

  CHECK(user.succeed({aivsim, "run", example, "--html", "add.html"}) == "256 of 256 sums are right\n");
  CHECK(contains(user.read("add.html"), "<script"));
  CHECK_FALSE(user.succeed({aivsim, "learn", "1"}).empty());
  CHECK(fs::exists(prefix / "share/doc/aivsim/README.zh.md"));
  CHECK(fs::exists(prefix / "share/doc/aivsim/models/chips/910B2.toml"));

  const std::string installed = user.succeed(
      {aivsim, "exec", "--project", prefix / "share/doc/aivsim/examples/tiling", "--", "sh", "-c",
       R"(cd "$ASCEND_CUSTOM_OPP_PATH/op_api" && ls include && ldd lib/libcust_opapi.so && bisheng --version)"});
  CHECK(contains(installed, "aclnn_swi_glu.h"));
  CHECK(contains(installed, "moved here/lib/libaivsim_aclnn.so"));

  // As /lib leads to /usr/lib.
  fs::create_directory(user.path() / "root");
  fs::create_directory_symlink(prefix / "lib", user.path() / "root/lib");
  user.configure_consumer({"-DCMAKE_PREFIX_PATH=" + (user.path() / "root").string()});
  user.succeed({AIVSIM_CMAKE, "--build", "out"});
  CHECK(contains(user.succeed({Installer::cmake_tool("ctest"), "--test-dir", "out", "-V"}), "aivsim: no findings"));

  // Neither headers nor libraries come from the checkout or its build.
  const std::string used = user.read("out/fill.aivsim.o.d") + user.succeed({"ldd", aivsim, "out/fill"});
  CHECK(contains(used, "here/include/aivsim/acl/acl.h"));
  CHECK_FALSE(contains(used, source_dir().string() + "/"));
  CHECK_FALSE(contains(used, build_dir().string() + "/"));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix)) CHECK_FALSE(entry.is_symlink());

  CHECK(contains(user.succeed({AIVSIM_CMAKE, "--build", "out"}), "no work to do"));
  user.write("consumer/my headers/value.h", "#define VALUE 6\n");
  user.succeed({AIVSIM_CMAKE, "--build", "out"});
  CHECK(user.run({"out/fill"}).status == 3);
}

// Building it would repeat the whole build, so this checks what would be built.
TEST_CASE("FetchContent gives the same function, and an optimised simulator without tests") {
  const Installer user;
  user.configure_consumer({"-DAIVSIM_URL=unused", "-DFETCHCONTENT_SOURCE_DIR_AIVSIM=" + source_dir().string()});
  const std::string commands = user.succeed({"ninja", "-C", "out", "-t", "commands", "fill"});
  CHECK(contains(commands, "aivsim-build/bin/aivsim cc -c"));
  CHECK(contains(commands, "-o _deps/aivsim-build/lib/libaivsim.so"));
  CHECK(contains(commands, "--wrap=main"));
  CHECK(contains(commands, " -O2 "));
  CHECK(user.has("out/_deps/aivsim-build/include/aivsim/kernel_operator.h"));
  CHECK_FALSE(user.has("out/_deps/aivsim-build/tests"));
}

TEST_CASE("The Debian package names what it needs, and runs") {
  if (built_with_sanitizers || !find_program("dpkg-shlibdeps")) {
    WARN("skipped: packages are made on Debian and Ubuntu, from a plain build");
    return;
  }
  const Installer user;
  user.succeed({Installer::cmake_tool("cpack"), "--config", build_dir() / "CPackConfig.cmake", "-D",
                "CPACK_DEBIAN_FILE_NAME=aivsim.deb"});
  const std::string needs = user.succeed({"dpkg-deb", "--field", "aivsim.deb", "Depends"});
  for (const char* package : {"clang-", "libsystemc", "libfmt"}) CHECK(contains(needs, package));
  user.succeed({"dpkg-deb", "--extract", "aivsim.deb", "root"});
  user.write("a.asc", "__global__ void k() { __builtin_printf(\"ran\"); }\nint main() { k<<<1>>>(); }");
  CHECK(user.succeed({"root/usr/bin/aivsim", "run", "a.asc"}) == "ran");
}

}  // namespace aivsim::test

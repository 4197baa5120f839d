"""`aivsim exec --only` and `--leave-out`, on a library that is built and registered as torch extensions are."""

import subprocess

from aivsim._native import prefix

FILES = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.16)
        set(CMAKE_C_COMPILER bisheng)
        set(CMAKE_CXX_COMPILER bisheng)
        project(partial C CXX)
        add_library(ops SHARED binding.cpp vector/add.cpp "cube unit/matmul.cpp")
        add_executable(main main.cpp)
        target_link_libraries(main ops)
    """,
    "binding.cpp": "int add(), matmul(); int (*operators[])() = {add, matmul};",
    "vector/add.cpp": "int add() { return 7; }",
    "cube unit/matmul.cpp": "#error not simulated",
    "main.cpp": """
        #include <cstdio>
        #include <exception>
        extern int (*operators[2])();
        int main() {
          for (auto run : operators) {
            try { std::printf("%d\\n", run()); } catch (const std::exception& error) { std::puts(error.what()); }
          }
        }
    """,
}


def test_what_is_left_out_throws_and_comes_back_in_a_later_build(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    def run(*options):
        script = "cmake -B build -G Ninja >&2 && cmake --build build >&2 && build/main"
        command = [prefix() / "bin/aivsim", "exec", *options, "--", "sh", "-c", script]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return result.stdout.splitlines() or result.stderr

    left_out = "{} was left out of this build, by --only or --leave-out".format
    assert run("--only", "binding.cpp", "--only", "main.cpp") == [left_out("add"), left_out("matmul")]
    assert run("--leave-out", "cube unit") == ["7", left_out("matmul")]
    assert "not simulated" in run()
    assert "--only: there is no cube" in run("--only", "cube")

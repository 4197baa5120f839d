// A chip with a checker and a reporter, whose files go to a folder of their own.
#pragma once

#include "sim/checker/checker.h"
#include "sim/runtime/reporter.h"
#include "tests/report/kernels.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {

class Reported {
 public:
  explicit Reported(Rig& rig, const std::string& window = "")
      : chip_(rig.chip()),
        checker_(chip_, false),
        reporter_(chip_, {.json_file = folder.path() / "report.json",
                          .html_file = folder.path() / "page.html",
                          .trace_file = folder.path() / "trace.json",
                          .vcd_file = folder.path() / "waves.vcd",
                          .msprof_folder = folder.path() / "msprof",
                          .window = window}) {
    // A compiler cache may have made the kernels' file name relative to the build folder.
    std::filesystem::current_path(build_dir());
  }

  Reported& launch(const kernels::Kernel& kernel, uint32_t blocks = 1, const std::string& name = "kernel") {
    std::vector<models::Observer*> observers = reporter_.observers();
    for (models::Observer* observer : checker_.observers()) observers.push_back(observer);
    chip_.launch({.kernel = name, .settings = {.block_dim = blocks}}, kernel, observers);
    reporter_.close_launch(checker_.take_findings());
    return *this;
  }

  std::string text(bool colour = false) const { return reporter_.text(colour, 0); }
  std::string file(const std::string& name) const {
    reporter_.write_files(0);
    return folder.read(name);
  }
  Json json(const std::string& name = "report.json") const { return Json::parse(file(name)); }

  Workspace folder;

 private:
  models::Chip& chip_;
  Checker checker_;
  Reporter reporter_;
};

}  // namespace aivsim::test

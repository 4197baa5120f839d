#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <filesystem>
#include "sim/source/source.h"

namespace aivsim::report {

/// A printable line of the user's source. None if it cannot be read.
std::optional<std::string> quoted_line(const SourceLine& source);

/// The line as a report stores it, without indentation. Empty if it cannot be read, or may have changed.
std::string cited_text(const SourceLine& source);
/// For a program that was not compiled for this run: a source that is newer than it may have other lines by now.
void note_program_built_at(std::filesystem::file_time_type time);

/// The part of `line` that is neither indentation nor a closing comment.
std::string_view statement_in(std::string_view line);

/// Printable, and without its folders.
std::string file_name(const std::string& path);

/// "add.asc:37", with the whole path or only the file's name.
std::string full_place(const SourceLine& source);
std::string short_place(const SourceLine& source);

}  // namespace aivsim::report

#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace aivsim::report {

/// Writes JSON as it goes. A document tree would cost ten times the memory on a long timeline.
class JsonWriter {
 public:
  JsonWriter& key(std::string_view name);

  void value(std::string_view text);
  void value(double number);
  void value(std::integral auto number) {
    if constexpr (std::same_as<decltype(number), bool>) {
      raw(number ? "true" : "false");
    } else {
      raw(std::to_string(number));
    }
  }
  /// One or more values or members that are JSON already.
  void raw(std::string_view json);

  template <typename Value>
  void member(std::string_view name, const Value& contents) {
    key(name).value(contents);
  }

  void object(const auto& write_members) {
    open('{');
    write_members();
    close('}');
  }
  void array(const auto& write_items) {
    open('[');
    write_items();
    close(']');
  }
  /// An array with an object for each item.
  void objects(const auto& items, const auto& write_members) {
    array([&] {
      for (const auto& item : items) object([&] { write_members(item); });
    });
  }
  void values(const auto& items) {
    array([&] {
      for (const auto& item : items) value(item);
    });
  }

  /// Starts a new line before whatever comes next.
  void break_line() { break_line_ = true; }
  const std::string& text() const { return text_; }
  std::string take_text() { return std::move(text_); }

 private:
  void separate();
  void open(char bracket);
  void close(char bracket);

  std::string text_;
  bool after_value_ = false;
  bool break_line_ = false;
};

}  // namespace aivsim::report

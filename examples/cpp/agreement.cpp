// Both main functions from C++17, on synthetic labels, with attached buffers and a time limit.
// Prints one line of JSON for each.
//
//   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
#include <hragree.h>

#include <chrono>
#include <cstdint>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using Clock = std::chrono::steady_clock;
using Column = std::vector<std::int32_t>;

// Takes over a response, and throws if it is an error.
static std::string checked(char *response) {
  const std::unique_ptr<char, decltype(&hragree_free)> owner(response, hragree_free);
  std::string json = response;
  if (json.rfind(R"({"error")", 0) == 0) throw std::runtime_error(json);
  return json;
}

static std::string describe(const Column &column, int buffer) {
  return R"({"shape": "column", "type": "i32", "length": )" + std::to_string(column.size()) +
         R"(, "buffer": )" + std::to_string(buffer) + "}";
}

// The engine reads the two vectors where they are.
static std::string agreement(const Column &x, const Column &y, Clock::time_point deadline) {
  const hragree_buffer buffers[] = {{x.data(), x.size() * sizeof x[0]}, {y.data(), y.size() * sizeof y[0]}};
  hragree_options options{};
  options.buffers = buffers;
  options.buffer_count = 2;
  options.progress_context = &deadline;
  options.progress = [](double, void *limit) noexcept -> int {
    return Clock::now() > *static_cast<Clock::time_point *>(limit);
  };
  const std::string request = R"({"x": )" + describe(x, 0) + R"(, "y": )" + describe(y, 1) + "}";
  return checked(hragree_call("agreement", request.c_str(), &options));
}

int main() try {
  // Two equally common labels; the raters differ on one item in four.
  Column person, model;
  for (int item = 0; item < 100000; item++) {
    person.push_back(item % 2);
    model.push_back(item % 8 < 2 ? 1 - item % 2 : item % 2);
  }
  std::cout << "hragree " << hragree_version() << '\n';
  std::cout << agreement(person, model, Clock::now() + std::chrono::minutes(1)) << '\n';
  std::cout << checked(hragree_extract_agreement(R"({
    "x": {"document": ["a", "b", "c", "d"], "arms": [2, 3, 2, 4]},
    "y": {"document": ["d", "c", "b", "a"], "arms": [4, 2, 2, 2]},
    "fields": ["arms"], "by": "document"})"))
            << '\n';
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}

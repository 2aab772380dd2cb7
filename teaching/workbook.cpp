// Reads the cells of an `.xlsx` file, which is a ZIP archive of XML (ECMA-376, part 1, section 18).
#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <zip.h>

#include <boost/algorithm/string.hpp>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <ranges>

#include "model/error.h"
#include "teaching/records.h"

namespace logicov::teaching {
namespace {

class Workbook {
 public:
  Workbook(const std::string& name, std::string_view bytes) : name_(name) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    refuse("is a damaged workbook or archive");
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}; save the answers as .xlsx or CSV", name_, cause));
  }

  /// In the order of their numbers.
  [[nodiscard]] std::vector<std::string> sheets() const {
    std::map<std::pair<std::size_t, std::string>, std::string> names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
      const char* part = zip_get_name(archive_.get(), index, 0);
      const std::string text = part != nullptr ? part : "";
      if (text.starts_with("xl/worksheets/") && text.ends_with(".xml")) names[{text.size(), text}] = text;
    }
    const auto values = std::views::values(names);
    return {values.begin(), values.end()};
  }

  /// Empty if there is no such part.
  pugi::xml_document part(const std::string& path) {
    pugi::xml_document document;
    zip_stat_t facts{};
    if (zip_stat(archive_.get(), path.c_str(), 0, &facts) != 0) return document;
    if (facts.size > bytes_left_) refuse("unpacks to more than 16 MiB, which is the limit");
    bytes_left_ -= facts.size;
    std::string text(facts.size, '\0');
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive_.get(), path.c_str(), 0),
                                                                 zip_fclose);
    if (!file || zip_fread(file.get(), text.data(), text.size()) != std::ssize(text) ||
        !document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
      refuse("is a damaged workbook");
    return document;
  }

 private:
  const std::string& name_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
  std::size_t bytes_left_ = std::size_t{16} << 20U;
};

/// Some programs put a prefix before each name.
pugi::xpath_node_set elements(const pugi::xml_node& node, std::string_view axis, std::string_view name) {
  return node.select_nodes(fmt::format("{}*[local-name()='{}']", axis, name).c_str());
}

/// A text may come in several runs.
std::string text_under(const pugi::xml_node& node) {
  std::string text;
  for (const pugi::xpath_node& run : elements(node, ".//", "t")) text += run.node().text().get();
  return text;
}

std::string value_of_cell(const pugi::xml_node& cell, const std::vector<std::string>& shared) {
  const std::string_view type = cell.attribute("t").value();
  const pugi::xml_text value = elements(cell, "", "v").first().node().text();
  if (type == "s") return value.as_uint() < shared.size() ? shared[value.as_uint()] : "";
  if (type == "b") return value.as_bool() ? "true" : "false";
  return type == "inlineStr" ? text_under(cell) : value.get();
}

}  // namespace

bool is_zip_file(std::string_view bytes) {
  return bytes.starts_with("PK\3\4");
}

std::vector<Record> records_in_workbook(const std::string& name, std::string_view bytes) {
  constexpr std::size_t kMaxColumns = 100;
  Workbook workbook(name, bytes);
  if (workbook.sheets().empty()) workbook.refuse("is no Excel workbook");
  std::vector<std::string> shared;
  const pugi::xml_document strings = workbook.part("xl/sharedStrings.xml");
  for (const pugi::xpath_node& item : elements(strings, "/*/", "si"))
    shared.push_back(text_under(item.node()));

  std::vector<Record> records;
  for (const std::string& path : workbook.sheets()) {
    const pugi::xml_document sheet = workbook.part(path);
    for (const pugi::xpath_node& row : elements(sheet, "/*/*/", "row")) {
      Record& record = records.emplace_back(Record{row.node().attribute("r").as_uint(records.size() + 1)});
      for (const pugi::xpath_node& cell : elements(row.node(), "", "c")) {
        // An empty cell is left out, so each says where it is, as in "AB7".
        std::size_t column = 0;
        for (const char letter :
             llvm::StringRef(cell.node().attribute("r").value()).take_while(boost::is_upper()).take_front(3))
          column = 26 * column + letter - 'A' + 1;
        if (column > kMaxColumns) break;
        if (column > record.cells.size()) record.cells.resize(column - 1);
        record.cells.push_back(boost::trim_copy(value_of_cell(cell.node(), shared)));
      }
    }
  }
  return records;
}

}  // namespace logicov::teaching

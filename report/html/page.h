// The frame that all reports share, and the blocks that fill it.
#pragma once

#include <string>
#include <vector>

#include "report/html/markup.h"

namespace carcsim {

struct Page {
  std::string kind;     // "Comparison".
  std::string answer;   // One sentence.
  std::string setting;  // What was played.
  std::vector<std::string> notices;
  Html body;
  Html needs;  // What the command needs besides itself.
  std::string command;
  std::string provenance;

  // A large figure under the answer.
  void AddHighlight(const Html& figure, const Html& meaning);
  void AddSection(const Html& heading, const Html& explanation, const Html& content);

  std::string Document() const;

  Html highlights;
};

// Panels lie side by side where there is room.
Html Panel(const Html& heading, const Html& content);
Html Panels(const Html& panels);

// The first cell of each row is its heading. A table that is too wide scrolls by itself.
class HtmlTable {
 public:
  explicit HtmlTable(const std::vector<Html>& headings);
  void AddRow(const std::vector<Html>& cells);
  Html Draw() const;

 private:
  Html head_, rows_;
};

// Shows a record on demand, and offers it as a file of that name.
Html AttachedFile(const std::string& name, const std::string& text);

}  // namespace carcsim

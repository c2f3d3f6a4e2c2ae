#include "checks/build/model/ToolArguments.h"

namespace cudamigrate::build {

void splitShellGroups(std::vector<Word> &Words) {
  constexpr StringLiteral Prefix = "SHELL:";
  for (size_t At = Words.size(); At-- > 0;)
    if (StringRef(Words[At].Text).starts_with(Prefix)) {
      std::vector<Word> Options = Words[At].slice(Prefix.size()).split(" \t");
      Words.insert(Words.erase(Words.begin() + At), Options.begin(),
                   Options.end());
    }
}

Word optionIn(Word Token) {
  // An unknown start is most often flags that came before.
  while (Token.Parts.size() > 1 && !Token.Parts[0].IsKnown)
    Token = Token.slice(Token.Parts[0].InText.End);
  StringRef Text = Token.Text;
  StringRef Bare = Text.ltrim("\"'");
  Bare.consume_front("SHELL:");
  if (size_t Inner = std::min(Bare.find("=-"), Bare.find("=\"-"));
      Inner != StringRef::npos)
    Bare = Bare.substr(Inner).ltrim("=\"");
  return Token.slice(Text.size() - Bare.size());
}

bool namesOption(const Word &Token, StringRef Option) {
  return StringRef(Token.Text).contains(Option) &&
         llvm::any_of(Token.split(" =,;:}\"'"), [&](const Word &Part) {
           return StringRef(Part.Text).ltrim('-') == Option.ltrim('-');
         });
}

std::optional<Assignment> assignmentIn(const Command &In, const Word &Token) {
  size_t Equals = Token.Text.rfind('=');
  if (Equals == std::string::npos)
    return std::nullopt;
  StringRef Name = StringRef(Token.Text).take_front(Equals);
  Name = Name.substr(Name.find_last_of("=;\"'") + 1);
  bool IsDefinition = Name.consume_front("-D");
  // CMake's -D may be a word of its own.
  if (IsDefinition || Name.ends_with(":BOOL") || Name.ends_with(":STRING"))
    Name = Name.split(':').first;
  return Assignment{Name.str(), Token.slice(Equals + 1), IsDefinition,
                    In.Name == "make"};
}

} // namespace cudamigrate::build

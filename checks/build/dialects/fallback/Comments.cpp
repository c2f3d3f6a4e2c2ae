#include "checks/build/dialects/fallback/Comments.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Where a comment starts in \p Line that has \p Mark and goes to its end.
static size_t commentIn(StringRef Line, StringRef Mark) {
  if (StringRef Rest = Line.ltrim(" \t@");
      Rest.consume_front_insensitive(Mark) &&
      (!llvm::isAlpha(Mark.back()) || Rest.empty() || llvm::isSpace(Rest[0])))
    return 0;
  // In a batch file, these are a command and a label.
  if (Mark == "rem" || Mark == "::")
    return StringRef::npos;
  return Line.find((" " + Mark + " ").str());
}

bool mayBeComment(StringRef Line, StringRef Format) {
  return !catalog::ruleLists("comment-marks", Format) &&
         llvm::any_of(
             ArrayRef<StringRef>{";", "* ", "-- ", "% ", "! "},
             [&](StringRef Mark) { return Line.ltrim().starts_with(Mark); });
}

std::string withoutComments(StringRef Text, StringRef Format) {
  SmallVector<StringRef> Marks;
  llvm::SplitString(catalog::ruleValue("comment-marks", Format), Marks);
  if (Marks.empty())
    Marks = {"#", "//", "/*", "<!--"};
  std::string Plain = Text.str();
  auto Blank = [&](size_t Begin, size_t End) {
    std::replace_if(
        Plain.data() + Begin, Plain.data() + End,
        [](char Byte) { return Byte != '\n'; }, ' ');
  };
  for (auto [Open, Close] : {std::pair<StringRef, StringRef>("<!--", "-->"),
                             {"<#", "#>"},
                             {"--[[", "]]"},
                             {"/*", "*/"}}) {
    if (!llvm::is_contained(Marks, Open))
      continue;
    llvm::erase(Marks, Open);
    for (size_t At = Text.find(Open); At != StringRef::npos;) {
      size_t End = At + Open.size();
      // In src/*.cu no comment starts.
      if (Open != "/*" || At == 0 || llvm::isSpace(Text[At - 1])) {
        if (End = Text.find(Close, End); End == StringRef::npos)
          break;
        Blank(At, End += Close.size());
      }
      At = Text.find(Open, End);
    }
  }

  for (StringRef Line : llvm::split(Plain, '\n')) {
    size_t Begin = Line.data() - Plain.data(), End = Begin + Line.size();
    size_t At = StringRef::npos;
    for (StringRef Mark : Marks)
      At = std::min(At, commentIn(Line, Mark));
    if (At != StringRef::npos)
      Blank(Begin + At, End);
    else if (End < Plain.size() &&
             (Line.ends_with("\\") || Line.ends_with("^") ||
              Line.ends_with(" `")))
      Plain[End - 1] = Plain[End] = ' ';
  }
  return Plain;
}

} // namespace cudamigrate::build

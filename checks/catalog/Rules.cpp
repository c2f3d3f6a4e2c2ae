#include "checks/catalog/Rules.h"
#include "checks/catalog/Table.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/StringSaver.h"

namespace cudamigrate::embedded {
extern const std::string_view ApiRules, NameRules, ToolchainRules, WarningRules,
    FailingApis, SourceCompilers, VerifyRules, Libraries;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

namespace {
struct RuleRow {
  StringRef Name;
  bool IsPrefix = false;
  StringRef Value;
};

/// The rows of one rule, of which the first that matches counts.
class RuleRows {
public:
  void add(RuleRow Next) {
    if (Next.IsPrefix)
      Prefixes.push_back(Rows.size());
    else
      Whole.try_emplace(Next.Name, Rows.size());
    Rows.push_back(Next);
  }

  ArrayRef<RuleRow> all() const { return Rows; }

  StringRef valueOf(StringRef Name) const {
    auto Found = Whole.find(Name);
    size_t First = Found == Whole.end() ? Rows.size() : Found->second;
    for (size_t Each : Prefixes)
      if (Each < First && Name.starts_with(Rows[Each].Name))
        return Rows[Each].Value;
    return First < Rows.size() ? Rows[First].Value : StringRef();
  }

private:
  std::vector<RuleRow> Rows;
  llvm::StringMap<size_t> Whole;
  std::vector<size_t> Prefixes;
};
} // namespace

static const RuleRows &rowsOfRule(StringRef Rule) {
  static const RuleRows None;
  static const auto ByRule = [] {
    llvm::StringMap<RuleRows> Rows;
    for (StringRef Text :
         {embedded::ApiRules, embedded::NameRules, embedded::ToolchainRules,
          embedded::WarningRules, embedded::FailingApis,
          embedded::SourceCompilers, embedded::VerifyRules})
      Table(Text).forEachRow([&](Row Fields) {
        Rows[Fields[0]].add(
            {Fields[1].rtrim('*'), Fields[1].ends_with("*"), Fields[2]});
      });
    static llvm::BumpPtrAllocator Memory;
    llvm::StringSaver Names(Memory);
    Table(embedded::Libraries).forEachRow([&](Row Fields) {
      for (StringRef Start :
           {Names.save("lib" + Fields[0]), Names.save(Fields[0] + "64_")})
        Rows["library-file"].add({Start, /*IsPrefix=*/true, Fields[0]});
    });
    return Rows;
  }();
  auto Found = ByRule.find(Rule);
  return Found == ByRule.end() ? None : Found->second;
}

StringRef ruleValue(StringRef Rule, StringRef Name) {
  return rowsOfRule(Rule).valueOf(Name);
}

std::vector<StringRef> ruleNames(StringRef Rule) {
  std::vector<StringRef> Names;
  for (const RuleRow &Each : rowsOfRule(Rule).all())
    Names.push_back(Each.Name);
  return Names;
}

} // namespace cudamigrate::catalog

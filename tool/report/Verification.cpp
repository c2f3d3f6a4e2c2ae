#include "tool/report/Counts.h"
#include "tool/report/Report.h"

namespace cudamigrate::report {

std::string Verification::summary() const {
  std::string Of = " of " + counted(Units, "unit");
  if (New.empty())
    return Old + " compiles " + std::to_string(Units - NotChecked.size()) + Of +
           "; without the new toolkit, no finding is confirmed or refuted";
  std::string Text = New + " compiles " + std::to_string(Accepted) + Of +
                     " and rejects " + std::to_string(Rejected);
  if (!NotChecked.empty())
    Text += "; " + std::to_string(NotChecked.size()) + " could not be checked";
  if (Old.empty())
    Text += "; without the old toolkit, it is open which errors are new and "
            "whether fixes keep the old build";
  return Text;
}

} // namespace cudamigrate::report

package howdah.job;

import howdah.run.Application;
import howdah.run.ApplicationStatus;
import howdah.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** One of a job's YARN applications, as it was last seen. */
record ListedApplication(String id, String name, ApplicationStatus status) {
  private static final int LONGEST_NAME = 200;

  /** Returns {@code listed} updated from {@code seen}, with any new applications at the end. */
  static List<ListedApplication> updated(List<ListedApplication> listed, List<Application> seen) {
    Map<String, ListedApplication> byId = new LinkedHashMap<>();
    listed.forEach(each -> byId.put(each.id, each));
    for (Application each : seen) {
      String name = Text.storable(StringUtils.left(each.name(), LONGEST_NAME));
      byId.put(each.id(), new ListedApplication(each.id(), name, each.status()));
    }
    return List.copyOf(byId.values());
  }
}

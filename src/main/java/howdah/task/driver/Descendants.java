package howdah.task.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/**
 * Ends the processes that a driver has started. Once a process's parent has ended, nothing ties it
 * to the driver but a variable that it inherited, which Linux shows under {@code /proc}.
 */
public final class Descendants {
  /** The environment variable that marks a driver's processes. Each driver has its own value. */
  public static final String MARK = "HOWDAH_DRIVER";

  /** A process may start another between being found and being killed. */
  private static final int MOST_ROUNDS = 50;

  private Descendants() {}

  /** Kills every other process whose {@link #MARK} has this value. */
  public static void kill(String mark) throws IOException, InterruptedException {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      List<String> found = find(mark);
      if (found.isEmpty()) {
        return;
      }
      // Java 8 cannot signal a process, and kill is a program of its own only in some images.
      ProcessBuilder kill = new ProcessBuilder("sh", "-c", "kill -9 " + String.join(" ", found));
      kill.environment().remove(MARK);
      kill.start().waitFor();
    }
  }

  private static List<String> find(String mark) throws IOException {
    List<String> found = new ArrayList<>();
    String own = new File("/proc/self").getCanonicalFile().getName();
    String[] ids =
        new File("/proc").list((folder, name) -> name.matches("\\d+") && !name.equals(own));
    for (String id : ids == null ? new String[0] : ids) {
      if (environmentOf(id).contains(MARK + "=" + mark + "\0")) {
        found.add(id);
      }
    }
    return found;
  }

  private static String environmentOf(String id) {
    try {
      return new String(Files.readAllBytes(Paths.get("/proc", id, "environ")), ISO_8859_1);
    } catch (IOException endedOrAnothers) {
      return "";
    }
  }
}

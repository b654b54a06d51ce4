package howdah.programs;

import org.apache.hadoop.conf.Configuration;

/** Starts a process that its own parent leaves behind, and then counts lines. */
public final class LeavesAChild {
  private LeavesAChild() {}

  public static void main(String[] arguments) throws Exception {
    String name = new Configuration().get("child");
    new ProcessBuilder("sh", "-c", "sh -c 'sleep 600; :' \"$0\" &", name).start().waitFor();
    CountLines.main(arguments);
  }
}

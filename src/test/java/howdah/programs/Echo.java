package howdah.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Starts no job. It prints all that its process was given, and writes each further argument as a
 * line of its output.
 */
public final class Echo {
  private Echo() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println(
        "Given " + System.getenv() + System.getProperties() + ProcessHandle.current().info());
    FileSystem files = FileSystem.get(new Configuration());
    System.out.println(
        "The input has "
            + files.getContentSummary(new Path(arguments[0])).getFileCount()
            + " files");
    try (OutputStream part = files.create(new Path(arguments[1], "part-00000"))) {
      for (String line : List.of(arguments).subList(2, arguments.length)) {
        if (line.equals("throw")) {
          throw new IllegalArgumentException("It was told to throw");
        }
        part.write((line + "\n").getBytes(UTF_8));
      }
    }
  }
}

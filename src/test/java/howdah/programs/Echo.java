package howdah.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/**
 * Starts no job. It prints all that its process was given, and writes each further argument as a
 * line of its output. One that is a path also makes a file there.
 */
public final class Echo {
  private Echo() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println(
        "Given " + System.getenv() + System.getProperties() + ProcessHandle.current().info());
    FileSystem files = FileSystem.get(new Configuration());
    for (RemoteIterator<LocatedFileStatus> input = files.listFiles(new Path(arguments[0]), true);
        input.hasNext(); ) {
      System.out.println(
          "It has " + input.next().getPath().toUri().getPath().substring(arguments[0].length()));
    }
    try (OutputStream part = files.create(new Path(arguments[1], "part-00000"))) {
      for (String line : List.of(arguments).subList(2, arguments.length)) {
        if (line.equals("throw")) {
          throw new IllegalArgumentException("It was told to throw");
        } else if (line.startsWith("/")) {
          try (OutputStream other = files.create(new Path(line))) {
            other.write('1');
          }
        }
        part.write((line + "\n").getBytes(UTF_8));
      }
    }
  }
}

package howdah.task;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The process that tasks run in: a container on YARN, or the local worker. */
public interface Host {
  Configuration configuration();

  /** A new file on the local disk. */
  File newFile() throws IOException;

  /** The temporary path of a part file until it is whole. Each run of a task needs its own. */
  Path temporaryPathOf(Path part);

  /** Adds to a counter, and makes it if there is none. */
  void count(String group, String name, long amount);

  /** Says how far the work has come, from 0 to 1. It also shows that the work goes on. */
  void report(float progress);
}

package howdah.task;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;

/** The process that tasks run in: a container on YARN, or the local worker. */
public interface Host {
  Configuration configuration();

  /** A new file on the local disk. */
  File newFile() throws IOException;

  /** The temporary path of a part file until it is whole. Each run of a task needs its own. */
  Path temporaryPathOf(Path part);

  Counter counter(String group, String name);

  /** Says how far the work has come, from 0 to 1. It also shows that the work goes on. */
  void report(float progress);
}

package howdah.mapreduce.pass;

import howdah.mapreduce.shuffle.Scratch;

/** What a step can ask of the task that runs it. */
public interface Task extends Scratch {
  /** Adds one. Counting also shows Hadoop that the task is alive. */
  void count(Count count);
}

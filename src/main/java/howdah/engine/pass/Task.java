package howdah.engine.pass;

import howdah.engine.hash.HeldTable;
import howdah.engine.spill.Scratch;

/** What a step can ask of the task that runs it. */
public interface Task extends Scratch {
  void count(Count count, long amount);

  /**
   * Notes what is likely at fault should the task write or spill too much. The weightiest is told.
   */
  void suspect(String cause, long weight);

  /** One of the tables that the stage holds in memory. */
  HeldTable held(String name);
}

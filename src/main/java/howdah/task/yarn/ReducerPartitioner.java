package howdah.task.yarn;

import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/** Sends each packed batch to the reducer that its key names. */
public final class ReducerPartitioner extends Partitioner<LongWritable, BytesWritable> {
  @Override
  public int getPartition(LongWritable key, BytesWritable value, int reducers) {
    return HadoopShuffle.reducerIn(key.get());
  }
}

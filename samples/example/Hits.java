package example;

import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * An ordinary MapReduce program, which knows nothing of Howdah. It counts the requests for each
 * path in a web server's log that had a given status: {@code hadoop jar hits.jar INPUT OUTPUT
 * STATUS}.
 */
public final class Hits extends Configured implements Tool {
  private static final String STATUS = "hits.status";

  /** Gives the path of each request that had the status. */
  public static final class Paths extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(" ", -1);
      if (fields.length > 8 && fields[8].equals(context.getConfiguration().get(STATUS))) {
        context.write(new Text(fields[6]), new LongWritable(1));
      }
    }
  }

  @Override
  public int run(String[] arguments) throws Exception {
    Job job = Job.getInstance(getConf(), "hits");
    job.getConfiguration().set(STATUS, arguments[2]);
    job.setJarByClass(Hits.class);
    job.setMapperClass(Paths.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(arguments[0]));
    FileOutputFormat.setOutputPath(job, new Path(arguments[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new Hits(), arguments));
  }
}

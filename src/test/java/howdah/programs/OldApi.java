package howdah.programs;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.TokenCountMapper;

/** Counts words with the {@code mapred} API. */
public final class OldApi {
  private OldApi() {}

  public static void main(String[] arguments) throws IOException {
    JobConf job = new JobConf(OldApi.class);
    job.setMapperClass(TokenCountMapper.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.setInputPaths(job, arguments[0]);
    FileOutputFormat.setOutputPath(job, new Path(arguments[1]));
    JobClient.runJob(job);
  }
}

package howdah.dataset;

import howdah.error.ErrorCode;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.http.Authentication;
import howdah.http.Downloads;
import howdah.http.Gates;
import howdah.http.Listing;
import howdah.http.Paging;
import howdah.http.Waiting;
import howdah.table.Page;
import howdah.table.Storages;
import howdah.table.Tables;
import howdah.work.Changes;
import howdah.work.Idempotency;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.File;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/v1/datasets")
@Tag(name = "Datasets")
@Blocking
public class DatasetResource {
  private static final Duration READING_WAIT = Duration.ofSeconds(30);

  /** Describes the multipart body, for Swagger UI's file picker. */
  @Schema(name = "Upload")
  record Form(@Schema(type = SchemaType.ARRAY, implementation = File.class) List<File> file) {}

  private final Datasets datasets;
  private final Uploads uploads;
  private final Changes changes;
  private final Tables tables;
  private final Storages storages;
  private final Hdfs hdfs;
  private final Gates gates;

  DatasetResource(
      Datasets datasets,
      Uploads uploads,
      Changes changes,
      Tables tables,
      Storages storages,
      Hdfs hdfs,
      Gates gates) {
    this.datasets = datasets;
    this.uploads = uploads;
    this.changes = changes;
    this.tables = tables;
    this.storages = storages;
    this.hdfs = hdfs;
    this.gates = gates;
  }

  @POST
  @Produces(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Upload a dataset",
      description = "The body is the file itself, or a form with one or more parts named file.")
  @RequestBody(
      required = false,
      content = {
        @Content(
            mediaType = MediaType.MULTIPART_FORM_DATA,
            schema = @Schema(implementation = Form.class)),
        @Content(
            mediaType = MediaType.APPLICATION_OCTET_STREAM,
            schema = @Schema(type = SchemaType.STRING, format = "binary"))
      })
  @APIResponse(
      responseCode = "201",
      description = "Ready",
      content = @Content(schema = @Schema(implementation = DatasetView.class)))
  @APIResponse(
      responseCode = "202",
      description = "Stored, and still being read",
      content = @Content(schema = @Schema(implementation = DatasetView.class)))
  public Uni<Response> uploadDataset(
      @Context RoutingContext request,
      @BeanParam UploadOptions options,
      @RestHeader(Idempotency.HEADER) @Parameter(description = Idempotency.DESCRIPTION)
          @Nullable String key,
      InputStream body) {
    options.check();
    Idempotency.checkKey(key);
    return gates
        .uploads
        .pass(request, () -> uploads.accept(request, options, key, body))
        .chain(
            stored ->
                afterReading(request, stored.dataset())
                    .map(dataset -> answerUpload(dataset, stored.repeat())));
  }

  /** An outage during the wait does not undo the upload, so the dataset as stored is the answer. */
  private Uni<Dataset> afterReading(RoutingContext request, Dataset stored) {
    return whenRead(request, stored.id, READING_WAIT)
        .chain(() -> gates.descriptions.serve(request, () -> find(request, stored.id)))
        .onFailure()
        .recoverWithItem(
            failure -> {
              if (Failures.explain(failure).code() == ErrorCode.NOT_FOUND) {
                throw new HowdahException(
                    ErrorCode.DATASET_NOT_READY,
                    "The dataset was deleted while it was being read, or refused to another call with this key. Upload it again.");
              }
              return stored;
            });
  }

  /** A repeat deletes nothing, since the first call may have given the id out. */
  private Response answerUpload(Dataset dataset, boolean repeat) {
    if (dataset.error != null) {
      if (!repeat) {
        datasets.discard(dataset.id);
      }
      throw new HowdahException(dataset.error, null);
    }
    return Response.status(dataset.state == Dataset.State.READY ? 201 : 202)
        .header(HttpHeaders.LOCATION, "/v1/datasets/" + dataset.id)
        .entity(DatasetView.of(dataset))
        .build();
  }

  private Uni<Void> whenRead(RoutingContext request, String id, Duration wait) {
    return changes.await(id, wait, () -> !datasets.isBeingRead(Authentication.owner(request), id));
  }

  @GET
  @Operation(summary = "List datasets, newest first")
  public Uni<Listing<DatasetView>> listDatasets(
      @Context RoutingContext request, @BeanParam Paging paging) {
    return gates.lists.serve(request, () -> datasets.list(Authentication.owner(request), paging));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Get a dataset")
  public Uni<DatasetView> getDataset(
      @Context RoutingContext request, @RestPath String id, @BeanParam Waiting waiting) {
    return whenRead(request, id, waiting.duration())
        .chain(() -> gates.descriptions.serve(request, () -> DatasetView.of(find(request, id))));
  }

  @GET
  @Path("{id}/rows")
  @Operation(summary = "Read a dataset's rows, in file order")
  public Uni<Page> getDatasetRows(
      @Context RoutingContext request, @RestPath String id, @BeanParam Paging paging) {
    return gates.serve(
        request,
        () -> find(request, id).ready().rows(),
        rows -> rows.hasLongRows() ? gates.longRows : gates.hdfsPages,
        rows ->
            Page.read(rows, rows.rowCount(), id, paging, position -> tables.read(rows, position)));
  }

  @GET
  @Path("{id}/rejects")
  @Operation(summary = "List the rows that onBadRow=skip left out")
  public Uni<Listing<Reject>> listRejects(
      @Context RoutingContext request, @RestPath String id, @BeanParam Paging paging) {

    return gates.hdfsPages.serve(
        request,
        () ->
            Reject.page(
                id + "/rejects",
                paging,
                position -> tables.read(find(request, id).ready().rejects(), position)));
  }

  @GET
  @Path("{id}/files/{n}")
  @Operation(summary = "Download a file as it was uploaded")
  @APIResponse(
      responseCode = "200",
      description = "The file",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_OCTET_STREAM,
              schema = @Schema(type = SchemaType.STRING, format = "binary")))
  public Uni<Response> downloadFile(
      @Context RoutingContext request,
      @RestPath String id,
      @RestPath @Parameter(description = "From 0") int n) {
    return gates.hdfsExports.serve(request, () -> download(request, find(request, id), n));
  }

  private Response download(RoutingContext request, Dataset dataset, int n) {
    if (n < 0 || n >= dataset.files.size()) {
      throw new HowdahException(
          ErrorCode.NOT_FOUND,
          "This dataset's files are numbered 0 to " + (dataset.files.size() - 1) + ".");
    }
    InputStream file =
        hdfs.call(files -> files.open(storages.file(dataset.originals, Original.fileName(n))));
    return Downloads.attachment(
        request,
        MediaType.APPLICATION_OCTET_STREAM,
        dataset.files.get(n).name(),
        out -> {
          try (file) {
            file.transferTo(out);
          }
        });
  }

  @DELETE
  @Path("{id}")
  @Operation(
      summary = "Delete a dataset",
      description = "Results and datasets made from it stay whole.")
  public Uni<Void> deleteDataset(@Context RoutingContext request, @RestPath String id) {
    return gates.descriptions.run(
        request, () -> datasets.delete(Authentication.owner(request), id));
  }

  private Dataset find(RoutingContext request, String id) {
    return datasets.get(Authentication.owner(request), id);
  }
}

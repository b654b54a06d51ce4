package howdah.dataset;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.Downloads;
import howdah.http.WaitParameters;
import howdah.paging.Listing;
import howdah.paging.PageParameters;
import howdah.table.Page;
import howdah.table.Table;
import howdah.table.Tables;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

@Path("/v1/datasets")
@Tag(name = "Datasets")
@Blocking
public class DatasetResource {
  private final Datasets datasets;
  private final Tables tables;
  private final Admission admission;
  private final Originals originals;

  DatasetResource(Datasets datasets, Tables tables, Admission admission, Originals originals) {
    this.datasets = datasets;
    this.tables = tables;
    this.admission = admission;
    this.originals = originals;
  }

  @GET
  @Operation(summary = "List datasets, newest first")
  public Uni<Listing<DatasetView>> listDatasets(
      @Context RoutingContext request, @BeanParam PageParameters paging) {
    return admission.serve(
        request,
        Demand.of(WorkKind.LIST),
        memory -> datasets.list(Authentication.owner(request), paging, memory));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Get a dataset")
  public Uni<DatasetView> getDataset(
      @Context RoutingContext request, @RestPath String id, @BeanParam WaitParameters waiting) {
    return datasets
        .whenRead(Authentication.owner(request), id, waiting.duration())
        .chain(() -> withDataset(request, id, (dataset, memory) -> DatasetView.of(dataset)));
  }

  @GET
  @Path("{id}/rows")
  @Operation(summary = "Read a dataset's rows, in file order")
  public Uni<Page> getDatasetRows(
      @Context RoutingContext request, @RestPath String id, @BeanParam PageParameters paging) {
    return readPage(
        request,
        id,
        Dataset.Contents::rows,
        paging,
        rows ->
            Page.read(rows, rows.rowCount(), id, paging, position -> tables.read(rows, position)));
  }

  @GET
  @Path("{id}/rejects")
  @Operation(summary = "List the rows that onBadRow=skip left out")
  public Uni<Listing<Reject>> listRejects(
      @Context RoutingContext request, @RestPath String id, @BeanParam PageParameters paging) {

    return readPage(
        request,
        id,
        Dataset.Contents::rejects,
        paging,
        rejects ->
            Reject.page(id + "/rejects", paging, position -> tables.read(rejects, position)));
  }

  private <T> Uni<T> readPage(
      RoutingContext request,
      String id,
      Function<Dataset.Contents, Table> choose,
      PageParameters paging,
      Function<Table, T> read) {
    return withDataset(
        request,
        id,
        (dataset, memory) -> {
          Table table = choose.apply(dataset.ready());
          memory.require(
              new Demand(
                  WorkKind.HDFS_PAGE, dataset.descriptionMemory() + Page.memory(table, paging)));
          return read.apply(table);
        });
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
    return withDataset(
        request,
        id,
        (dataset, memory) -> {
          memory.require(new Demand(WorkKind.HDFS_EXPORT, dataset.descriptionMemory()));
          return download(request, dataset, n);
        });
  }

  private Response download(RoutingContext request, Dataset dataset, int n) {
    if (n < 0 || n >= dataset.files.size()) {
      throw new HowdahException(
          ErrorCode.NOT_FOUND,
          "This dataset's files are numbered 0 to " + (dataset.files.size() - 1) + ".");
    }
    InputStream file = originals.download(dataset, n);
    return Downloads.attachment(
        request,
        MediaType.APPLICATION_OCTET_STREAM,
        dataset.files.get(n).name(),
        file,
        file::transferTo);
  }

  @DELETE
  @Path("{id}")
  @Operation(
      summary = "Delete a dataset",
      description = "Results and datasets made from it stay whole.")
  public Uni<Void> deleteDataset(@Context RoutingContext request, @RestPath String id) {
    return withDataset(
            request,
            id,
            (dataset, memory) -> {
              datasets.delete(dataset.owner, id);
              return id;
            })
        .replaceWithVoid();
  }

  private <T> Uni<T> withDataset(
      RoutingContext request, String id, BiFunction<Dataset, Reservation, T> work) {
    String owner = Authentication.owner(request);
    return admission.describe(
        request,
        () -> datasets.descriptionMemory(owner, id),
        memory -> work.apply(datasets.get(owner, id), memory));
  }
}

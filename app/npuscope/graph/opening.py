"""From a graph file to a model that is ready to be shown."""

from npuscope.graph.execute.grouping import group_by_compute_node, is_execute_graph
from npuscope.graph.folding import assign_scopes
from npuscope.graph.model import GraphSource, Kind, Model
from npuscope.graph.readers import read_graph
from npuscope.model.progress import Progress


def open_model(source: GraphSource, progress: Progress) -> Model:
    model = read_graph(source, progress)
    if is_execute_graph(model):
        model.kind = Kind.EXECUTE
        group_by_compute_node(model, progress)
    else:
        assign_scopes(model)
    return model

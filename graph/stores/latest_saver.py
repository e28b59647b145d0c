"""LangGraph's SQLite checkpointer, keeping only what a resume needs."""

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata
from langgraph.checkpoint.sqlite import SqliteSaver


class LatestSaver(SqliteSaver):
    """Each checkpoint holds every step so far, so keeping them all would take quadratic space."""

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        saved = super().put(config, checkpoint, metadata, new_versions)
        # Ids grow with time, and a checkpoint of the root graph also supersedes its subgraphs'.
        superseded = """thread_id = :thread_id AND checkpoint_id < :checkpoint_id
            AND :checkpoint_ns IN ('', checkpoint_ns)"""
        with self.cursor() as cursor:
            for table in ("checkpoints", "writes"):
                cursor.execute(
                    f"DELETE FROM {table} WHERE {superseded}", saved.get("configurable", {})
                )
        return saved

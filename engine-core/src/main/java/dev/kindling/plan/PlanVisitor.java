package dev.kindling.plan;

/** A pass that must handle every kind of resolved plan. */
public interface PlanVisitor<R> {
    R visit(LocalRelation plan);

    R visit(Range plan);

    R visit(RddRelation plan);

    R visit(Scan plan);

    R visit(CachedRelation plan);

    R visit(Project plan);

    R visit(Filter plan);

    R visit(Generate plan);

    R visit(Aggregation plan);

    R visit(Join plan);

    R visit(LateralJoin plan);

    R visit(Windowing plan);

    R visit(GroupLimit plan);

    R visit(Shared plan);

    R visit(Union plan);

    R visit(Sort plan);

    R visit(Limit plan);

    R visit(Repartitioning plan);

    R visit(BroadcastHint plan);

    R visit(SubqueryAlias plan);

    R visit(Instance plan);
}

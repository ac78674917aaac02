#pragma once

#include "engine/formulas/candidate_jobs.h"
#include "engine/formulas/evening_jobs.h"
#include "engine/formulas/feature_jobs.h"
#include "engine/formulas/field_jobs.h"
#include "engine/formulas/hmax_jobs.h"
#include "engine/formulas/kernel_table.h"
#include "engine/formulas/mapping_jobs.h"
#include "engine/formulas/outline_jobs.h"
#include "engine/formulas/pyramid_jobs.h"
#include "engine/formulas/refine_jobs.h"
#include "engine/formulas/separable.h"
#include "engine/formulas/uncertainty_job.h"

#include <variant>

namespace daub {

/// A step written once for both back ends, as a function of (x, y, plane). Calls must not depend on
/// each other. Steps that deserve hand-written vector code are methods of Backend instead.
using Job = std::variant<
    BoxAverageJob, RescaleJob, ChannelMeanJob, HaarLevelJob, RowMomentsJob, WindowStatisticsJob, ExtendJob,
    FlattenJob, RemoveShadingJob, EdgeWeightJob, GatherFeaturesJob, HalveJob, LevelCostsJob, StartStateJob,
    DoubleStateJob, TrackLeadersJob, PickLabelsJob, LikelihoodPictureJob, GreyPictureJob, SoftPictureJob,
    EnlargeLabelsJob, SurveyTilesJob, GatherPatchesJob, ScatterPatchesJob, PreciseWaveletJob,
    MirrorPadJob<float>, MirrorPadJob<double>, ShrinkJob, CountCandidatesJob, ListCandidatesJob, FindEdgesJob,
    PoolJob, GreatestPlaneJob, ResampleJob, LinearJob, LogarithmJob, LumaJob, UncertaintyJob, TopTwoJob,
    StepsJob, PositionJob, PoolEvidenceJob, FirstCuesJob, SharesJob, StartPathsJob, ExtendPathsJob,
    RowMeanJob, GuessCuesJob, DoubleJob, WeighColoursJob, DivideJob, FineCuesJob, FinalScoresJob>;

} // namespace daub

// Every job. Only the files that compile them all include this; others include the jobs that they run.
#pragma once

#include "engine/compute/formulas/bank_jobs.h"
#include "engine/compute/formulas/candidate_jobs.h"
#include "engine/compute/formulas/discriminant_jobs.h"
#include "engine/compute/formulas/feature_jobs.h"
#include "engine/compute/formulas/field_jobs.h"
#include "engine/compute/formulas/fusion_jobs.h"
#include "engine/compute/formulas/hmax_jobs.h"
#include "engine/compute/formulas/intake_jobs.h"
#include "engine/compute/formulas/kernel_table.h"
#include "engine/compute/formulas/mapping_jobs.h"
#include "engine/compute/formulas/outline_jobs.h"
#include "engine/compute/formulas/preprocessing_jobs.h"
#include "engine/compute/formulas/pyramid_jobs.h"
#include "engine/compute/formulas/refine_jobs.h"
#include "engine/compute/formulas/separable.h"
#include "engine/compute/formulas/shortlist.h"
#include "engine/compute/formulas/token_jobs.h"
#include "engine/compute/formulas/uncertainty_job.h"
#include "engine/compute/formulas/voxel_bank_jobs.h"
#include "engine/compute/formulas/voxel_cue_jobs.h"
#include "engine/compute/formulas/voxel_solver_jobs.h"

// clang-format off
#define DAUB_FOR_EACH_JOB(EACH) \
    EACH(BoxAverageJob) EACH(RescaleJob) EACH(ChannelMeanJob) EACH(HaarLevelJob) EACH(RowMomentsJob) \
    EACH(WindowStatisticsJob) EACH(ExtendJob) EACH(FlattenJob) EACH(RemoveShadingJob) \
    EACH(EdgeWeightJob) EACH(GatherFeaturesJob) EACH(HalveJob) EACH(LevelCostsJob) EACH(StartStateJob) \
    EACH(DoubleStateJob) EACH(TrackLeadersJob) EACH(PickLabelsJob) EACH(LikelihoodPictureJob) \
    EACH(GreyPictureJob) EACH(SoftPictureJob) EACH(EnlargeLabelsJob) EACH(SurveyTilesJob) \
    EACH(GatherPatchesJob) EACH(ScatterPatchesJob) EACH(PreciseWaveletJob) EACH(MirrorPadJob<float>) \
    EACH(MirrorPadJob<double>) EACH(ShrinkJob) EACH(CountCandidatesJob) EACH(ListCandidatesJob) \
    EACH(FindEdgesJob) EACH(PoolJob) EACH(GreatestPlaneJob) EACH(ResampleJob) EACH(LinearJob) \
    EACH(LogarithmJob) EACH(LumaJob) EACH(UncertaintyJob) EACH(TopTwoJob) EACH(StepsJob) \
    EACH(PositionJob) EACH(PoolEvidenceJob) EACH(FirstCuesJob) EACH(SharesJob) EACH(StartPathsJob) \
    EACH(ExtendPathsJob) EACH(RowMeanJob) EACH(GuessCuesJob) EACH(DoubleJob) EACH(WeighColoursJob) \
    EACH(DivideJob) EACH(FineCuesJob) EACH(FinalScoresJob) EACH(SpreadTapsJob) EACH(CurvatureJob) \
    EACH(SlopeJob) EACH(StructureJob) EACH(DiscriminantLeadJob) EACH(OpinionsJob) EACH(CircumstancesJob) \
    EACH(GreatestLabelJob) EACH(WeighOpinionsJob) EACH(PatchesJob) EACH(IntoWindowsJob) EACH(FromWindowsJob) \
    EACH(PoolTokensJob) EACH(EnlargeTokensJob) EACH(AddJob) EACH(AddBiasJob) EACH(GeluJob) \
    EACH(HieraPositionJob) EACH(RaiseJob) EACH(RelightJob) EACH(TakeChannelJob) EACH(SubtractJob) \
    EACH(SpreadAcrossRowsJob) EACH(VoxelGradientJob) EACH(VoxelShapeJob<true>) EACH(VoxelShapeJob<false>) \
    EACH(GatherVoxelsJob) EACH(StartVoxelsJob) EACH(VoxelPrimalJob<0>) EACH(VoxelPrimalJob<2>) \
    EACH(VoxelPrimalJob<3>) EACH(VoxelPrimalJob<4>) EACH(VoxelDualJob) EACH(PickVoxelsJob) \
    EACH(SlopeProductsJob) EACH(PathPricesJob) EACH(ExtendLayerJob) EACH(PathLeadsJob) EACH(VoteOddsJob) \
    EACH(AddWhereaboutsJob) EACH(PairLengthsJob) EACH(TypicalityJob) EACH(SpreadSamplesJob<std::uint8_t>) \
    EACH(SpreadSamplesJob<std::uint16_t>) EACH(SpreadSamplesJob<float>) EACH(InspectSamplesJob) \
    EACH(PickSamplesJob) EACH(CoolHotPixelsJob) EACH(TransposeJob) EACH(GuessRegionsJob) EACH(ClaimRestJob) \
    EACH(DropOutsidersJob) EACH(InterpolateExamplesJob) EACH(LabelMomentsJob) EACH(ResidualsJob) \
    EACH(HalvedOpinionsJob)
// clang-format on

-- Orthanc forwards all that it stores. fundus-pacs ignores what is no photograph, its own results included.
-- The transfer is a job, because a result that comes back meanwhile would otherwise wait for this callback.
function OnStoredInstance(instanceId)
  RestApiPost('/modalities/fundus-pacs/store', DumpJson({Resources = {instanceId}, Synchronous = false}, true))
end
